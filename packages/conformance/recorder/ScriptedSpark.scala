package org.apache.spark.scheduler

import scala.collection.mutable

import com.fasterxml.jackson.databind.JsonNode

import org.apache.spark._
import org.apache.spark.scheduler.Notation._

/** A fresh SparkContext that has no executors and listens on loopback only. */
private[scheduler] class ScriptedSpark(scenario: JsonNode, live: Boolean) {
  private val conf = new SparkConf(false).setMaster("scripted").setAppName("recorder")
  fields(scenario.path("conf")).foreach { case (key, value) => conf.set(key, value.asText) }
  conf.set("spark.locality.wait", "0")
    .set("spark.driver.host", "127.0.0.1").set("spark.driver.bindAddress", "127.0.0.1")
    .set("spark.ui.enabled", "false").set("spark.ui.showConsoleProgress", "false")
    // No clean-up, so no message is ever addressed to a scenario's hosts.
    .set("spark.cleaner.referenceTracking", "false").set("spark.shuffle.service.removeShuffle", "false")
    .set("spark.broadcast.compress", "false")

  val context = new SparkContext(conf)
  val dag: DAGScheduler = context.dagScheduler
  val scheduler: WatchedScheduler = context.taskScheduler.asInstanceOf[WatchedScheduler]
  val backend: IdleBackend = scheduler.backend.asInstanceOf[IdleBackend]
  val tracker: MapOutputTrackerMaster = context.env.mapOutputTracker.asInstanceOf[MapOutputTrackerMaster]
  val queues: Queues = if (live) new LiveQueues(dag, scheduler) else new SteppedQueues(dag, scheduler)

  scheduler.racks = fields(scenario.path("racks")).map { case (host, rack) => host -> rack.asText }.toMap
}

/** Found through META-INF/services; serves the master URL "scripted". */
private[scheduler] class ScriptedClusterManager extends ExternalClusterManager {
  def canCreate(url: String): Boolean = url == "scripted"
  def createTaskScheduler(sc: SparkContext, url: String): TaskScheduler = new WatchedScheduler(sc)
  def createSchedulerBackend(sc: SparkContext, url: String, s: TaskScheduler): SchedulerBackend =
    new IdleBackend
  def initialize(s: TaskScheduler, b: SchedulerBackend): Unit =
    s.asInstanceOf[TaskSchedulerImpl].initialize(b)
}

/** Never offers anything by itself and never contacts anything; notes kill requests. */
private[scheduler] class IdleBackend extends Shim.Backend {
  val kills = mutable.ArrayBuffer[Long]()
  def start(): Unit = ()
  def stop(): Unit = ()
  def reviveOffers(): Unit = ()
  def defaultParallelism(): Int = 1
  override def killTask(tid: Long, executor: String, interrupt: Boolean, why: String): Unit = kills += tid
}

/** Spark's own TaskSchedulerImpl, with a note taken of each task set it is given. */
private[scheduler] class WatchedScheduler(context: SparkContext) extends Shim.Scheduler(context) {
  var racks: Map[String, String] = Map.empty
  /** Includes a task set whose manager threw while it was being created. */
  val received = mutable.ArrayBuffer[TaskSet]()
  val managers = mutable.ArrayBuffer[TaskSetManager]()
  val preFinished = mutable.Map[TaskSet, List[Int]]()

  override def createTaskSetManager(set: TaskSet, maxFailures: Int): TaskSetManager = {
    received += set
    val manager = super.createTaskSetManager(set, maxFailures)
    managers += manager
    preFinished(set) = set.tasks.indices.filter(i => manager.successful(i)).map(i => set.tasks(i).partitionId).toList
    manager
  }
}
