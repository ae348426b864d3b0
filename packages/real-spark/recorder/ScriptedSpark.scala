package org.apache.spark.scheduler

import scala.collection.mutable

import com.fasterxml.jackson.databind.JsonNode

import org.apache.spark._
import org.apache.spark.scheduler.Notation._
import org.apache.spark.util.{Clock, ManualClock}

/** A new DAGScheduler and TaskSchedulerImpl on the shared context, with a manual clock and no executors. */
private[scheduler] class ScriptedSpark(scenario: JsonNode, live: Boolean) {
  val context: SparkContext = SharedContext.context
  val tracker: MapOutputTrackerMaster = SharedContext.tracker
  SharedContext.reset(texts(scenario.path("conf")))

  val speculates: Boolean = context.conf.getBoolean("spark.speculation", false)
  val localityWaitMs: Long = context.conf.getTimeAsMs("spark.locality.wait")
  val checksumRetry: Boolean = context.conf.getBoolean(ScriptedSpark.ChecksumRetry, false)

  /** TaskInfo asserts that a task ends at a time above 0. */
  val clock = new ManualClock(1000)
  /** The id of each task that Spark has asked to stop, at each request. */
  val kills = mutable.ArrayBuffer[Long]()

  val scheduler = new WatchedScheduler(context, clock, texts(scenario.path("racks")))
  scheduler.initialize(Reflect.stub(classOf[SchedulerBackend]) { (name, args) =>
    if (name == "killTask") kills += args(0).asInstanceOf[Long]
    None
  })
  // Keeps the starvation timer from starting.
  Reflect.set(scheduler, "hasReceivedTask", true)

  val dag = new DAGScheduler(context, scheduler)
  val queues: Queues = if (live) new LiveQueues(dag, scheduler) else new SteppedQueues(dag, scheduler)

  def advance(ms: Long): Unit = {
    clock.advance(ms)
    if (speculates) scheduler.checkSpeculatableTasks()
  }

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

  override def createTaskSetManager(set: TaskSet, maxFailures: Int): TaskSetManager = {
    received += set
    val manager = super.createTaskSetManager(set, maxFailures)
    Release.setClock(manager, time)
    managers += manager
    preFinished(set) = set.tasks.indices.filter(i => manager.successful(i)).map(i => set.tasks(i).partitionId).toList
    manager
  }
}
