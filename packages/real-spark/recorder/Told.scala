package org.apache.spark.scheduler

import scala.collection.mutable

import org.apache.spark.{SparkConf, TaskEndReason}

/** Notes what the scheduler tells the rest of the driver. */
private[scheduler] object Told {
  /** It is never started, so it keeps each event. */
  val listenerBus = new LiveListenerBus(SharedContext.context.conf)
  private val events = Reflect.get[mutable.Buffer[SparkListenerEvent]](listenerBus, "queuedEvents")
  /** One round of offers serves any number of requests for it. */
  @volatile var reviveOffers = false

  private val others = mutable.Buffer[String]()

  def add(name: String): Unit = listenerBus.synchronized(others += name)

  /** What has been told since the last call. */
  def take(): List[String] = listenerBus.synchronized {
    val names = (events.toList.map(_.getClass.getSimpleName) ++ others).sorted ++ List("reviveOffers").filter(_ => reviveOffers)
    events.clear()
    others.clear()
    reviveOffers = false
    names
  }
}

/** Spark's own coordinator of output commits, with a note taken of what the scheduler tells it. */
private[scheduler] class WatchedCommits(conf: SparkConf) extends OutputCommitCoordinator(conf, true) {
  override def stageStart(stage: Int, maxPartitionId: Int): Unit = {
    Told.add("OutputCommitCoordinator.stageStart")
    super.stageStart(stage, maxPartitionId)
  }

  override def stageEnd(stage: Int): Unit = {
    Told.add("OutputCommitCoordinator.stageEnd")
    super.stageEnd(stage)
  }

  override def taskCompleted(stage: Int, stageAttempt: Int, partition: Int, attempt: Int, reason: TaskEndReason): Unit = {
    Told.add("OutputCommitCoordinator.taskCompleted")
    super.taskCompleted(stage, stageAttempt, partition, attempt, reason)
  }
}
