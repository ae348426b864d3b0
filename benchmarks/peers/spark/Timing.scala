// Times Spark 4's own scheduler and pipe. The argument names the work. Each line of stdin gives a size,
// and is answered on stdout with "figure" and the cost of doing the work once at that size.
package stagelab {
  /** Outside Spark's packages, as a user's closure would be. */
  object Work {
    def linesThroughCat(sc: org.apache.spark.SparkContext, n: Int): Long =
      sc.parallelize(0 until n, 1).map("line" + _).pipe("cat").count()
  }
}

package org.apache.spark.scheduler {

import java.lang.management.ManagementFactory
import java.util.concurrent.LinkedBlockingQueue
import java.util.concurrent.atomic.AtomicInteger
import org.apache.spark._
import org.apache.spark.rdd.RDD
import scala.concurrent._, duration._, ExecutionContext.Implicits.global

class Part(val index: Int) extends Partition

/** n empty partitions. With `prefs`, partition i prefers executor i % 200. */
class Wide(sc: SparkContext, n: Int, prefs: Boolean) extends RDD[Int](sc, Nil) {
  def getPartitions = Array.tabulate[Partition](n)(new Part(_))
  def compute(p: Partition, c: TaskContext) = Iterator.empty
  override def getPreferredLocations(p: Partition) =
    if (prefs) Seq("executor_localhost_" + p.index % Instant.Executors) else Nil
}

class Capturing(sc: SparkContext) extends TaskSchedulerImpl(sc) {
  val submitted = new LinkedBlockingQueue[TaskSet]
  @volatile var capture = false
  override def submitTasks(ts: TaskSet): Unit = { super.submitTasks(ts); if (capture) submitted.put(ts) }
}

object Instant { val Executors = 200 }

/** One-core executors that exist only as offers. Like the real driver endpoint, one thread handles
  * status updates and offers just the executor that became free. There is no RPC. */
class Instant(s: TaskSchedulerImpl) extends SchedulerBackend {
  private val inbox = new LinkedBlockingQueue[Option[TaskDescription]]
  private val offers = (0 until Instant.Executors).map(i => WorkerOffer(i.toString, "localhost", 1))
  private val free = Array.fill(Instant.Executors)(true)
  val finished = new AtomicInteger
  @volatile var paused = false
  @volatile var holdIndex = -1
  @volatile private var held: TaskDescription = null
  private lazy val result = {
    val ser = SparkEnv.get.closureSerializer.newInstance()
    ser.serialize(new DirectTaskResult[Long](ser.serialize(0L), Nil, Array.empty[Long]))
  }
  private def offer(os: IndexedSeq[WorkerOffer]): Unit =
    for (ts <- s.resourceOffers(os); t <- ts) { free(t.executorId.toInt) = false; inbox.put(Some(t)) }
  def release(): Unit = { holdIndex = -1; val t = held; held = null; inbox.put(Some(t)) }
  def start(): Unit = {
    val thread = new Thread("instant-backend") {
      override def run(): Unit = while (true) inbox.take() match {
        case None => if (!paused) offer(offers.filter(o => free(o.executorId.toInt)))
        case Some(t) if t.index == holdIndex => held = t
        case Some(t) =>
          finished.incrementAndGet()
          s.statusUpdate(t.taskId, TaskState.FINISHED, result.duplicate())
          free(t.executorId.toInt) = true
          offer(IndexedSeq(offers(t.executorId.toInt)))
      }
    }
    thread.setDaemon(true); thread.start(); reviveOffers()
  }
  def stop(): Unit = ()
  def reviveOffers(): Unit = inbox.put(None)
  def defaultParallelism() = Instant.Executors
  override def killTask(id: Long, exec: String, interrupt: Boolean, reason: String): Unit = ()
  def maxNumConcurrentTasks(rp: org.apache.spark.resource.ResourceProfile) = Instant.Executors
  def getTaskThreadDump(id: Long, exec: String) = None
}

class InstantManager extends ExternalClusterManager {
  def canCreate(url: String) = url == "instant"
  def createTaskScheduler(sc: SparkContext, url: String) = new Capturing(sc)
  def createSchedulerBackend(sc: SparkContext, url: String, s: TaskScheduler) =
    new Instant(s.asInstanceOf[TaskSchedulerImpl])
  def initialize(s: TaskScheduler, b: SchedulerBackend): Unit = s.asInstanceOf[TaskSchedulerImpl].initialize(b)
}

class Timing(sc: SparkContext) {
  private def scheduler = sc.taskScheduler.asInstanceOf[Capturing]
  private def backend = sc.schedulerBackend.asInstanceOf[Instant]
  private val taskSets = scala.collection.mutable.Map[Int, TaskSet]()

  private def ms(work: => Unit): Double = {
    val start = System.nanoTime
    work
    (System.nanoTime - start) / 1e6
  }

  private def heap(): Long = {
    sc.listenerBus.waitUntilEmpty(60000)
    for (_ <- 1 to 3) { System.gc(); Thread.sleep(300) }
    ManagementFactory.getMemoryMXBean.getHeapMemoryUsage.getUsed
  }

  /** Submits a job that gets no offers, and returns the real tasks that the DAG scheduler built for it. */
  private def submitPaused(n: Int, prefs: Boolean): (Future[Long], TaskSet) = {
    backend.paused = true; scheduler.capture = true
    try (Future(new Wide(sc, n, prefs).count()), scheduler.submitted.take())
    finally scheduler.capture = false
  }

  def submit(n: Int, prefs: Boolean): Double = {
    val isFirst = !taskSets.contains(n)
    val tasks = taskSets.getOrElseUpdate(n, submitPaused(n, prefs)._2)
    if (isFirst) for (_ <- 1 to 15) new TaskSetManager(scheduler, tasks, 4)
    ms(assert(new TaskSetManager(scheduler, tasks, 4).pendingTasks.all.size == n))
  }

  def complete(n: Int): Double = {
    backend.finished.set(0)
    val time = ms(new Wide(sc, n, true).count())
    assert(backend.finished.get == n)
    time
  }

  /** Bytes a task, at the larger of two moments: none launched, and all but one done. */
  def memory(n: Int): Double = {
    val idle = heap()
    val (job, tasks) = submitPaused(n, true)
    val submitted = heap()
    val manager = scheduler.taskSetManagerForAttempt(tasks.stageId, 0).get
    backend.holdIndex = n - 1; backend.paused = false; backend.reviveOffers()
    while (scheduler.synchronized(manager.tasksSuccessful) < n - 1) Thread.sleep(100)
    val nearlyDone = heap()
    backend.release(); Await.result(job, 60.seconds)
    // A small job takes this one's place in whatever Spark keeps of its latest.
    new Wide(sc, Instant.Executors, true).count()
    (submitted.max(nearlyDone) - idle).toDouble / n
  }

  def pipe(n: Int): Double = ms(assert(stagelab.Work.linesThroughCat(sc, n) == n))
}

object Timing {
  def main(args: Array[String]): Unit = {
    val work = args(0)
    val conf = new SparkConf().setMaster(if (work == "pipe") "local[1]" else "instant").setAppName("timing")
      .set("spark.ui.enabled", "false").set("spark.locality.wait", "0").set("spark.log.level", "ERROR")
      .set("spark.driver.host", "127.0.0.1").set("spark.driver.bindAddress", "127.0.0.1")
      .set("spark.driver.maxResultSize", "0")
    try {
      val timing = new Timing(new SparkContext(conf))
      for (line <- scala.io.Source.stdin.getLines(); n = line.toInt) println("figure " + (work match {
        case "submit" => timing.submit(n, prefs = false)
        case "submit-local" => timing.submit(n, prefs = true)
        case "complete" => timing.complete(n)
        case "memory" => timing.memory(n)
        case "pipe" => timing.pipe(n)
      }))
    } catch { case error: Throwable => println("error " + error) }
    Runtime.getRuntime.halt(0)
  }
}
}
