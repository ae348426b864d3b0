package org.apache.spark.scheduler

import java.util.concurrent._
import java.util.concurrent.atomic.AtomicBoolean

import scala.collection.mutable
import scala.util.control.NonFatal

/** The three places where Spark's scheduler is asynchronous. */
private[scheduler] abstract class Queues(dag: DAGScheduler, tasks: TaskSchedulerImpl) {
  def settle(): Unit
  def timers: Int
  /** Fires the oldest, if one is armed. */
  def fireTimer(): Unit
  def setPaused(queue: String, paused: Boolean): Unit
  var afterEvent: DAGSchedulerEvent => Unit = (_: DAGSchedulerEvent) => ()
  var crash: Option[Throwable] = None

  /** Runs a call into Spark. An exception stops the SparkContext or, in the result getter, loses the end of a task. */
  def orCrash[T](call: => T): Option[T] = try Some(call) catch {
    case refusal: Unsupported => throw refusal
    case error @ (NonFatal(_) | _: StackOverflowError) => crash = crash.orElse(Some(error)); None
  }

  protected val ownLoop = Reflect.get[AnyRef](dag, "eventProcessLoop")
  protected val loopThread = Reflect.get[Thread](ownLoop, "eventThread")
  protected val resultPool = Reflect.get[ThreadPoolExecutor](tasks.taskResultGetter, "getTaskResultExecutor")
  protected val timerPool = Reflect.get[ScheduledThreadPoolExecutor](dag, "messageScheduler")
}

/** Runs all three on the calling thread, so that the script alone decides the order. */
private[scheduler] class SteppedQueues(dag: DAGScheduler, tasks: TaskSchedulerImpl) extends Queues(dag, tasks) {
  private val events = mutable.Queue[DAGSchedulerEvent]()
  private val results = mutable.Queue[Runnable]()
  private val armed = mutable.Queue[Runnable]()
  private val paused = mutable.Set[String]()

  // Spark's loop is ended, and one without a thread takes its place.
  Reflect.get[AtomicBoolean](ownLoop, "stopped").set(true)
  loopThread.interrupt()
  private val loop = new DAGSchedulerEventProcessLoop(dag) {
    override def post(event: DAGSchedulerEvent): Unit = events.enqueue(event)
  }
  Reflect.set(dag, "eventProcessLoop", loop)
  resultPool.shutdown()
  Reflect.set(tasks.taskResultGetter, "getTaskResultExecutor", new ScheduledThreadPoolExecutor(0) {
    override def execute(r: Runnable): Unit = if (paused("results")) results.enqueue(r) else orCrash(r.run())
  })
  timerPool.shutdown()
  Reflect.set(dag, "messageScheduler", new ScheduledThreadPoolExecutor(0) {
    override def schedule(r: Runnable, delay: Long, unit: TimeUnit): ScheduledFuture[_] = {
      armed.enqueue(r)
      null
    }
  })

  def settle(): Unit = {
    while (!paused("results") && results.nonEmpty) orCrash(results.dequeue().run())
    while (!paused("dag") && crash.isEmpty && events.nonEmpty) {
      val event = events.dequeue()
      orCrash(loop.onReceive(event))
      afterEvent(event)
    }
  }
  def timers: Int = armed.size
  def fireTimer(): Unit = if (armed.nonEmpty) armed.dequeue().run()
  def setPaused(queue: String, on: Boolean): Unit = if (on) paused += queue else paused -= queue
}

/** A cross-check: replaces nothing, and waits for Spark's own threads and its 200 ms timer. */
private[scheduler] class LiveQueues(dag: DAGScheduler, tasks: TaskSchedulerImpl) extends Queues(dag, tasks) {
  private val events = Reflect.get[BlockingQueue[_]](ownLoop, "eventQueue")
  private def loopIdle =
    loopThread.getState == Thread.State.WAITING && loopThread.getStackTrace.exists(_.getMethodName == "take")
  private def idle = resultPool.getTaskCount == resultPool.getCompletedTaskCount && events.isEmpty && loopIdle
  def settle(): Unit = {
    var calm = 0
    while (calm < 3 && loopThread.isAlive) { Thread.sleep(1); calm = if (idle) calm + 1 else 0 }
  }
  def timers: Int = (timerPool.getTaskCount - timerPool.getCompletedTaskCount).toInt
  def fireTimer(): Unit = while (timers > 0) Thread.sleep(5)
  def setPaused(queue: String, on: Boolean): Unit = require(!on, "a queue cannot be paused with --live")
}
