package org.apache.spark

import java.io.File
import java.nio.file.Files

import scala.concurrent.Await
import scala.concurrent.duration._
import scala.util.Try

import org.apache.spark.shuffle.FetchFailedException

/** Hangs a job on unmodified Spark: a stage gives up, no job is aborted, and its children go on waiting for it. */
object IgnoredAbort {
  def main(args: Array[String]): Unit = {
    val conf = new SparkConf().set("spark.locality.wait", "30s").set("spark.shuffle.reduceLocality.enabled", "false")
    val sc = new SparkContext("local-cluster[2,3,1024]", "ignored-abort", conf)
    while (sc.statusTracker.getExecutorInfos.length < 3) Thread.sleep(100)
    val partitionsOn = (executor: Int, count: Int) =>
      sc.makeRDD((0 until count).map((_, Seq(s"executor_127.0.0.1_$executor"))))

    // Marker files order the tasks, which run in other processes.
    val markers = Files.createTempDirectory("ignored-abort").toFile
    val signal = (name: String) => new File(markers, name).createNewFile()
    val await = (name: String) => while (!new File(markers, name).exists) Thread.sleep(50)

    // Stage 0 runs on executor 0, and names it in each row. Its third attempt fails until it gives up.
    val input = partitionsOn(0, 1).flatMap { _ =>
      if (TaskContext.get().stageAttemptNumber() == 2) {
        signal("zombie may finish")
        Thread.sleep(2000)
        throw new IllegalStateException("injected")
      }
      (0 until 2).map(key => (key, SparkEnv.get.blockManager.blockManagerId))
    }.partitionBy(new HashPartitioner(2))
    val shuffle = input.dependencies.head.asInstanceOf[ShuffleDependency[_, _, _]].shuffleId

    // Stage 1 runs on executor 1. Both of its attempts end in a fetch failure, yet between them they finish it.
    val job = input.values.zip(partitionsOn(1, 2)).map { case (holder, partition) =>
      def failToFetch(): Unit = throw new FetchFailedException(holder, shuffle, 0L, 0, partition, "injected")
      (TaskContext.get().stageAttemptNumber(), partition) match {
        case (0, 0) =>
          signal("zombie started")
          await("zombie may finish")
        case (0, 1) =>
          await("zombie started")
          failToFetch()
        case (1, 1) =>
          signal("partition 1 finished")
        case (1, 0) =>
          await("partition 1 finished")
          Thread.sleep(2000)
          failToFetch()
        case _ =>
      }
      (partition, partition)
    }.partitionBy(new HashPartitioner(1)).countAsync()

    await("zombie may finish")
    val running = () => sc.statusTracker.getExecutorInfos.map(_.numRunningTasks).sum
    println(Try(Await.ready(job, 45.seconds)).fold(_ => s"HUNG with ${running()} tasks running", _.value.get))
    sc.stop()
  }
}
