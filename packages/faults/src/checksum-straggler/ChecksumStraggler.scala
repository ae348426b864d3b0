package org.apache.spark

import java.nio.file.{Files, Paths}

import scala.util.Random

import org.apache.spark.scheduler.{SparkListener, SparkListenerExecutorRemoved}
import org.apache.spark.sql.SparkSession

/**
 * Salts the 1,000 rows of a hot key, with checksum retry on, and loses two executors while the task that has the hot
 * key is slow. The query succeeds with the wrong rows. Nothing in Spark is replaced. Marker files fix the order of events.
 *
 * With the argument `never`, the slow task outlasts the job, and Spark aborts the job as it should.
 * With `hash`, the salt is a hash of the row, and every row arrives once.
 */
object ChecksumStraggler {
  val Rows = 1000

  class Markers(folder: String) extends Serializable {
    def set(name: String): Unit = Paths.get(folder, name).toFile.createNewFile()
    def await(name: String): Unit = while (!Files.exists(Paths.get(folder, name))) Thread.sleep(50)
  }

  def isFirstTry: Boolean = TaskContext.get().stageAttemptNumber() == 0 && TaskContext.get().attemptNumber() == 0

  def main(args: Array[String]): Unit = {
    val markers = new Markers(Files.createTempDirectory("checksum-straggler").toString)
    // Two executors of one core. The slow task keeps one, so all the rest runs on the other and its replacements.
    val spark = SparkSession.builder().appName("checksum-straggler").master("local-cluster[2,1,1024]")
      .config("spark.locality.wait", "0")
      .config("spark.sql.adaptive.enabled", "false")
      .config("spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch", "true")
      .getOrCreate()
    import spark.implicits._
    while (spark.sparkContext.statusTracker.getExecutorInfos.length < 3) Thread.sleep(50)
    spark.sparkContext.addSparkListener(new SparkListener {
      private var losses = 0
      override def onExecutorRemoved(event: SparkListenerExecutorRemoved): Unit = {
        losses += 1
        markers.set(s"loss-$losses")
      }
    })

    val byKey = spark.range(0, Rows, 1, 2).map(row => ("hot", row.intValue)).repartition(2, $"_1")
    val salted = byKey.mapPartitions { pairs =>
      val rows = pairs.map(_._2).toList
      if (isFirstTry && rows.nonEmpty) {
        markers.set("slow-task-has-read")
        markers.await(if (args.contains("never")) "never" else "loss-2")
        Thread.sleep(1000)
      } else if (isFirstTry) {
        markers.await("slow-task-has-read")
        Runtime.getRuntime.halt(1)
      }
      rows.iterator.map(row => (if (args.contains("hash")) row % 100 else Random.nextInt(100), row))
    }
    val read = salted.repartition(2, $"_1").mapPartitions { pairs =>
      if (isFirstTry && TaskContext.getPartitionId() == 1) {
        Thread.sleep(1000) // Lets the result of partition 0, which ran here just before, reach the driver.
        Runtime.getRuntime.halt(1)
      }
      pairs.map(_._2)
    }
    val rows = try read.collect() finally spark.stop()
    val distinct = rows.distinct.length
    println(s"Spark $SPARK_VERSION: the query succeeded with ${Rows - distinct} rows missing and ${rows.length - distinct} twice")
  }
}
