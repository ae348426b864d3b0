package org.apache.spark.scheduler

import java.nio.ByteBuffer

import scala.collection.mutable

import org.apache.spark._
import org.apache.spark.rdd.RDD
import org.apache.spark.storage.BlockManagerId
import org.apache.spark.util.Clock

/** All that differs between builds of Spark. It goes by what the classes offer, never by a version number. */
private[scheduler] object Release {
  private val checksumRetryField = List("checksumMismatchFullRetryEnabled", "_checksumMismatchFullRetryEnabled")
    .find(Reflect.field(classOf[ShuffleDependency[_, _, _]], _).isDefined)

  val hasChecksumRetry: Boolean = checksumRetryField.isDefined
  val fillsRackListsByHost: Boolean = Reflect.method(classOf[TaskSchedulerImpl], "getRacksForHosts").isDefined
  val skippedStageStartsAtOne: Boolean = Reflect.method(classOf[Stage], "increaseAttemptIdOnFirstSkip").isDefined
  /** Since SPARK-27474, one attempt's success reaches the others through the result-getter pool. */
  val queuesNotices: Boolean = Reflect.method(classOf[TaskSchedulerImpl], "notifyPartitionCompletion").isDefined
  /** Before SPARK-26755, an offer walked a hash set of all the speculatable tasks. */
  val queuesSpeculatableTasks: Boolean = Reflect.field(classOf[TaskSetManager], "pendingSpeculatableTasks").isDefined

  private val executorProcessLost = Reflect.companion("org.apache.spark.scheduler.ExecutorProcessLost")
  private val slaveLost = Reflect.companion("org.apache.spark.scheduler.SlaveLost")
  private val decommissionInfo = Reflect.companion("org.apache.spark.scheduler.ExecutorDecommissionInfo")
  private val decommissionLoss = Reflect.companion("org.apache.spark.scheduler.ExecutorDecommission")
  val hasDecommissioning: Boolean = decommissionInfo.isDefined
  private val failureHasMapId = Reflect.field(classOf[FetchFailed], "mapIndex").isDefined
  private val newDependency = Reflect.constructor(classOf[ShuffleDependency[Int, Int, Int]], classOf[RDD[_]])
  private val newResult = Reflect.constructor(classOf[DirectTaskResult[Any]], classOf[ByteBuffer])

  def shuffleOf(rdd: RDD[(Int, Int)], checksumRetry: Boolean): ShuffleDependency[Int, Int, Int] = {
    // The scheduler never looks at the number of reducers.
    val shuffle = newDependency(List(rdd, new HashPartitioner(1)))
    checksumRetryField.foreach(Reflect.set(shuffle, _, checksumRetry))
    shuffle
  }

  /** A manager is given its scheduler's clock only from 3.1, and has read it once by now. */
  def setClock(manager: TaskSetManager, clock: Clock): Unit = {
    Reflect.set(manager, "clock", clock)
    val waitStart = List("lastLocalityWaitResetTime", "lastLaunchTime").find(Reflect.field(manager.getClass, _).isDefined)
    Reflect.set(manager, waitStart.getOrElse("lastLocalityWaitResetTime"), clock.getTimeMillis())
  }

  /** A manager's pending tasks by "Executor", "Host" or "Rack". */
  def pendingTasksFor(manager: TaskSetManager, scope: String): mutable.Map[String, _] =
    if (Reflect.field(manager.getClass, "pendingTasks").isEmpty) Reflect.get[mutable.Map[String, _]](manager, s"pendingTasksFor$scope")
    else Reflect.get[mutable.Map[String, _]](Reflect.get[AnyRef](manager, "pendingTasks"), s"for$scope")

  /** Each is an executor, its host and its cores. Barrier tasks need an address to find each other by. */
  def offer(scheduler: TaskSchedulerImpl, cores: List[(String, String, Int)], allFree: Boolean): List[TaskDescription] = {
    val offers = cores.toVector.map { case (executor, host, count) =>
      Reflect.call[WorkerOffer](WorkerOffer, "apply", executor, host, count, Some(host))
    }
    Reflect.call[Iterable[Iterable[TaskDescription]]](scheduler, "resourceOffers", offers, allFree).toList.flatten
  }

  def decommission(scheduler: TaskSchedulerImpl, executor: String): Unit =
    Reflect.call[Unit](scheduler, "executorDecommission", executor, Reflect.call[AnyRef](decommissionInfo.get, "apply", "scripted"))

  def decommissioned: ExecutorLossReason = Reflect.call[ExecutorLossReason](decommissionLoss.get, "apply", None)

  def mapStatus(at: BlockManagerId, taskId: Long, checksum: Long): MapStatus =
    Reflect.call[MapStatus](MapStatus, "apply", at, Array(1L), taskId, checksum)

  def result(value: ByteBuffer): DirectTaskResult[Any] = newResult(List(value, Nil, Array.empty[Long]))

  def taskKilled: AnyRef = Reflect.call[AnyRef](TaskKilled, "apply", "scripted")

  def fetchFailed(from: BlockManagerId, shuffle: Int, map: Int, reduce: Int): AnyRef =
    if (failureHasMapId) Reflect.call[AnyRef](FetchFailed, "apply", from, shuffle, map.toLong, map, reduce, "scripted")
    else Reflect.call[AnyRef](FetchFailed, "apply", from, shuffle, map, reduce, "scripted")

  def processLost(workerHost: Option[String]): ExecutorLossReason = executorProcessLost match {
    case Some(reason) => Reflect.call[ExecutorLossReason](reason, "apply", "scripted", workerHost)
    case None => Reflect.call[ExecutorLossReason](slaveLost.get, "apply", "scripted", workerHost.isDefined)
  }
}
