package org.apache.spark.scheduler

import scala.concurrent.Future
import scala.reflect.ClassTag

import org.apache.spark._
import org.apache.spark.broadcast.{Broadcast, BroadcastFactory}
import org.apache.spark.rpc.{RpcAddress, RpcEndpointRef, RpcTimeout}
import org.apache.spark.util.AccumulatorContext

/** The one SparkContext of this JVM. It has no executors, listens on loopback only, and lends each run its environment. */
private[scheduler] object SharedContext {
  val context = new SparkContext(new SparkConf(false).setMaster("scripted").setAppName("recorder")
    .set("spark.driver.host", "127.0.0.1").set("spark.driver.bindAddress", "127.0.0.1")
    .set("spark.ui.enabled", "false").set("spark.ui.showConsoleProgress", "false")
    // No clean-up, so no message is ever addressed to a scenario's hosts.
    .set("spark.cleaner.referenceTracking", "false").set("spark.shuffle.service.removeShuffle", "false")
    // This filter of stragglers needs task metrics.
    .set("spark.speculation.efficiency.enabled", "false"))
  private val env = context.env
  val tracker: MapOutputTrackerMaster = env.mapOutputTracker.asInstanceOf[MapOutputTrackerMaster]

  // No task ever runs, so nothing reads the listener events, the task binaries or the call sites.
  context.listenerBus.stop()
  context.setCallSite(Jobs.callSite)
  List("serializer", "closureSerializer").foreach(Reflect.set(env, _, ByReference))
  Reflect.set(env.broadcastManager, "broadcastFactory", Reflect.stub(classOf[BroadcastFactory]) { (name, _) =>
    if (name == "newBroadcast") new EmptyBroadcast else null
  })

  // No block is ever stored, so the news of a lost executor need not wake another thread.
  env.blockManager.master.driverEndpoint = new RpcEndpointRef(context.conf) {
    def address: RpcAddress = null
    def name: String = "nobody"
    def send(message: Any): Unit = ()
    def ask[T: ClassTag](message: Any, timeout: RpcTimeout): Future[T] = {
      Told.add(message.getClass.getSimpleName)
      Future.successful(true.asInstanceOf[T])
    }
  }

  private var settings = Map.empty[String, String]

  /** Forgets the last run, and takes the settings of the next. */
  def reset(conf: Map[String, String]): Unit = {
    settings.keys.foreach(key => context.conf.remove(key))
    settings = Map("spark.locality.wait" -> "0") ++ conf
    settings.foreach { case (key, value) => context.conf.set(key, value) }
    Reflect.set(env.blockManager, "externalShuffleServiceEnabled", context.conf.getBoolean("spark.shuffle.service.enabled", false))
    Reflect.set(tracker, "epoch", 0L)
    tracker.shuffleStatuses.clear()
    AccumulatorContext.clear()
    ByReference.clear()
  }
}

private[scheduler] class EmptyBroadcast extends Broadcast[AnyRef](0) {
  protected def getValue(): AnyRef = null
  protected def doUnpersist(blocking: Boolean): Unit = ()
  protected def doDestroy(blocking: Boolean): Unit = ()
}

/** Found through META-INF/services. It serves the master URL "scripted" with a scheduler that stays idle. */
private[scheduler] class ScriptedClusterManager extends ExternalClusterManager {
  def canCreate(url: String): Boolean = url == "scripted"
  def createTaskScheduler(sc: SparkContext, url: String): TaskScheduler = new TaskSchedulerImpl(sc)
  def createSchedulerBackend(sc: SparkContext, url: String, scheduler: TaskScheduler): SchedulerBackend =
    Reflect.stub(classOf[SchedulerBackend]) {
      case ("applicationId", _) => "recorder"
      case ("isReady", _) => Boolean.box(true)
      // A scenario decides by its offers whether a barrier stage has enough cores.
      case ("maxNumConcurrentTasks", _) => Int.box(Int.MaxValue)
      case _ => None
    }
  def initialize(scheduler: TaskScheduler, backend: SchedulerBackend): Unit =
    scheduler.asInstanceOf[TaskSchedulerImpl].initialize(backend)
}
