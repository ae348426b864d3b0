package org.apache.spark

import java.io.{File, ObjectInputStream}
import java.nio.file.Files

import scala.concurrent.Await
import scala.concurrent.duration._
import scala.util.Try

import org.apache.spark.shuffle.FetchFailedException

/** Hangs a job on unmodified Spark: a partition's completion notice reaches the attempt created to rerun it. */
object LateNotice {
  /** A task result that occupies a result-getter thread, as a large one does. */
  class SlowResult(whileRead: () => Unit) extends Serializable {
    private def readObject(in: ObjectInputStream): Unit = { in.defaultReadObject(); whileRead() }
  }

  def main(args: Array[String]): Unit = {
    // Marker files order the tasks, which run in another process.
    val markers = Files.createTempDirectory("late-notice").toFile
    val signal = (name: String) => new File(markers, name).createNewFile()
    val await = (name: String) => while (!new File(markers, name).exists) Thread.sleep(50)

    val pools = new File(markers, "pools.xml")
    Files.writeString(pools.toPath, """<allocations><pool name="urgent"><minShare>2</minShare></pool></allocations>""")
    val conf = new SparkConf().set("spark.scheduler.mode", "FAIR").set("spark.scheduler.allocation.file", s"${pools.toURI}")
    val sc = new SparkContext("local-cluster[1,2,1024]", "late-notice", conf)

    // Each row names the executor that holds it, so that its reader can blame that executor.
    val input = sc.parallelize(0 until 2, 1).map(key => (key, SparkEnv.get.blockManager.blockManagerId))
      .partitionBy(new HashPartitioner(2))
    val shuffle = input.dependencies.head.asInstanceOf[ShuffleDependency[_, _, _]].shuffleId

    val job = input.map { case (partition, holder) =>
      (TaskContext.get().stageAttemptNumber(), partition) match {
        case (0, 0) => // Ends attempt 0. From now on, that attempt's successes on this executor are "possibly bogus".
          await("zombie started")
          throw new FetchFailedException(holder, shuffle, 0L, 0, partition, "injected")
        case (0, 1) =>
          signal("zombie started")
          await("zombie may finish")
        case (1, 0) => // Attempt 1 has no core left for partition 1.
          signal("retry started")
          Thread.sleep(2000)
        case _ =>
      }
      (partition, partition)
    }.partitionBy(new HashPartitioner(1)).countAsync()

    // Another job takes each core that comes free. Four of its results fill the four result-getter threads
    // ahead of the zombie's result, and four more stand between that result and the notice.
    await("retry started")
    sc.setLocalProperty("spark.scheduler.pool", "urgent")
    sc.parallelize(0 to 10, 11).map[Any] {
      case 4 =>
        signal("zombie may finish")
        await("zombie's core reused")
      case 9 => Thread.sleep(12000)
      case 10 =>
        signal("all results queued")
        Thread.sleep(12000)
      case task =>
        if (task == 5) signal("zombie's core reused")
        new SlowResult(() => { await("all results queued"); Thread.sleep(2000) })
    }.collectAsync()

    await("all results queued")
    val running = () => sc.statusTracker.getExecutorInfos.map(_.numRunningTasks).sum
    println(Try(Await.ready(job, 45.seconds)).fold(_ => s"HUNG with ${running()} tasks running", _.value.get))
    sc.stop()
  }
}
