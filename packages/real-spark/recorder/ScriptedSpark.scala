package org.apache.spark.scheduler

import scala.collection.mutable

import com.fasterxml.jackson.databind.JsonNode

import org.apache.spark._
import org.apache.spark.rpc.RpcEndpoint
import org.apache.spark.scheduler.Json._
import org.apache.spark.util.{Clock, ManualClock}

/** A new DAGScheduler and TaskSchedulerImpl on the shared context, with a manual clock and no executors. */
private[scheduler] class ScriptedSpark(setup: JsonNode, live: Boolean) {
  val context: SparkContext = SharedContext.context
  val tracker: MapOutputTrackerMaster = SharedContext.tracker
  SharedContext.reset(texts(setup.path("conf")))

  val localityWaitMs: Long = context.conf.getTimeAsMs("spark.locality.wait")
  val checksumRetry: Boolean = context.conf.getBoolean(ScriptedSpark.ChecksumRetry, false)
  if (checksumRetry && !Release.hasChecksumRetry) throw new Unsupported("this build has no checksum retry")

  /** TaskInfo asserts that a task ends at a time above 0. */
  val clock = new ManualClock(1000)
  /** By task id. */
  val launches = mutable.LongMap[Launch]()
  private val kills = mutable.ArrayBuffer[Long]()
  val stages = new Stages(this)

  val scheduler = new WatchedScheduler(context, clock, texts(setup.path("racks")))
  scheduler.initialize(Reflect.stub(classOf[SchedulerBackend]) { (name, args) =>
    if (name == "killTask") kills += args(0).asInstanceOf[Long]
    if (name == "reviveOffers") Told.reviveOffers = true
    None
  })
  // Keeps the starvation timer from starting.
  Reflect.set(scheduler, "hasReceivedTask", true)
  // No task runs, so none asks it to wait for its peers.
  Reflect.set(scheduler, "barrierCoordinator", Reflect.stub(classOf[RpcEndpoint])((_, _) => None))

  val dag = new DAGScheduler(context, scheduler)
  Reflect.set(dag, "listenerBus", Told.listenerBus)
  Reflect.set(dag, "outputCommitCoordinator", new WatchedCommits(context.conf))
  Told.take()
  val queues: Queues = if (live) new LiveQueues(dag, scheduler) else new SteppedQueues(dag, scheduler)

  def speculate(): Unit = queues.orCrash(scheduler.checkSpeculatableTasks())

  /** The ids of the tasks that Spark has asked to stop since the last call. */
  def takeKills(): List[Long] = try kills.toList finally kills.clear()

  /** What the schedulers hold. It should be nothing once every job and every task has ended. */
  def retained: List[(String, Int)] = List(
    "taskSets" -> Reflect.get[mutable.Map[_, _]](scheduler, "taskSetsByStageIdAndAttempt").size,
    "stages" -> dag.stageIdToStage.size,
    "jobs" -> dag.jobIdToActiveJob.size,
    "activeJobs" -> dag.activeJobs.size,
    "jobIdToStageIds" -> dag.jobIdToStageIds.size,
    "shuffleIdToMapStage" -> dag.shuffleIdToMapStage.size,
    "waitingStages" -> dag.waitingStages.size,
    "runningStages" -> dag.runningStages.size,
    "failedStages" -> dag.failedStages.size,
    "taskIdToTaskSetManager" -> scheduler.taskIdToTaskSetManager.size,
    "taskIdToExecutorId" -> scheduler.taskIdToExecutorId.size,
    "runningTasksByExecutors" -> scheduler.runningTasksByExecutors.values.sum,
    "rootPool.schedulableQueue" -> scheduler.rootPool.schedulableQueue.size,
    "rootPool.runningTasks" -> scheduler.rootPool.runningTasks)

  def close(): Unit = Reflect.call[Unit](if (live) dag else scheduler, "stop")
}

private[scheduler] object ScriptedSpark {
  val ChecksumRetry = "spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch"
}

/** Spark 2.4 lacks this method. Declaring it lets one `override` compile with every release. */
private[scheduler] trait RackLookup {
  def getRacksForHosts(hosts: Seq[String]): Seq[Option[String]]
}

/** Spark's own TaskSchedulerImpl, with a note taken of each task set it is given. */
private[scheduler] class WatchedScheduler(context: SparkContext, time: Clock, val racks: Map[String, String])
  extends TaskSchedulerImpl(context) with RackLookup {
  /** Includes a task set whose manager threw while it was being created. */
  val received = mutable.ArrayBuffer[TaskSet]()
  val managers = mutable.ArrayBuffer[TaskSetManager]()
  val preFinished = mutable.Map[TaskSet, List[Int]]()

  override def getRackForHost(host: String): Option[String] = racks.get(host)
  override def getRacksForHosts(hosts: Seq[String]): Seq[Option[String]] = hosts.map(racks.get)

  /** Spark takes the executors of a round in random order. Here the scenario decides. */
  override protected def shuffleOffers(offers: IndexedSeq[WorkerOffer]): IndexedSeq[WorkerOffer] = offers

  override def createTaskSetManager(set: TaskSet, maxFailures: Int): TaskSetManager = {
    received += set
    val manager = super.createTaskSetManager(set, maxFailures)
    Release.setClock(manager, time)
    managers += manager
    preFinished(set) = set.tasks.indices.filter(i => manager.successful(i)).map(i => set.tasks(i).partitionId).toList
    manager
  }
}
