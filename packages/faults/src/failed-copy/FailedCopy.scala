package org.apache.spark

import java.io.File
import java.nio.file.Files

import scala.concurrent.Await
import scala.concurrent.duration._
import scala.util.Try

import org.apache.spark.shuffle.MetadataFetchFailedException

/** Hangs a job on unmodified Spark: a lost executor requeues a task whose copy there had already failed. */
object FailedCopy {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext("local-cluster[3,1,1024]", "failed-copy")
    while (sc.statusTracker.getExecutorInfos.length < 4) Thread.sleep(100)

    // Marker files order the tasks, which run in other processes.
    val markers = Files.createTempDirectory("failed-copy").toFile
    val signal = (name: String) => new File(markers, name).createNewFile()
    val await = (name: String) => while (!new File(markers, name).exists) Thread.sleep(50)

    val input = sc.parallelize(0 until 2, 1).map(key => (key, key)).partitionBy(new HashPartitioner(2))
    val shuffle = input.dependencies.head.asInstanceOf[ShuffleDependency[_, _, _]].shuffleId

    val job = input.mapPartitionsWithIndex { (partition, rows) =>
      (TaskContext.get().stageAttemptNumber(), partition) match {
        case (0, 0) => // Ends attempt 0, and so leaves the other task running as a zombie.
          await("zombie started")
          throw new MetadataFetchFailedException(shuffle, partition, "injected")
        case (0, 1) => // The zombie finishes the partition while the retry runs a copy of it.
          signal("zombie started")
          await("copy started")
        case (1, 1) => // That copy then fails, and its executor dies a little later.
          signal("copy started")
          Thread.sleep(3000)
          new Thread(() => { Thread.sleep(2000); signal("executor died"); Runtime.getRuntime.halt(137) }).start()
          throw new IllegalStateException("injected")
        case (1, 0) => // Keeps the retry's task set live until the driver has heard of the loss.
          await("executor died")
          Thread.sleep(4000)
        case _ =>
      }
      rows
    }.partitionBy(new HashPartitioner(1)).countAsync()

    await("executor died")
    val running = () => sc.statusTracker.getExecutorInfos.map(_.numRunningTasks).sum
    println(Try(Await.ready(job, 45.seconds)).fold(_ => s"HUNG with ${running()} tasks running", _.value.get))
    sc.stop()
  }
}
