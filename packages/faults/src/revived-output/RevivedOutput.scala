package org.apache.spark

import java.nio.file.{Files, Paths}

import scala.util.Random

import org.apache.spark.scheduler._
import org.apache.spark.sql.SparkSession

/**
 * Gives 1,200 rows a random key, with checksum retry on, and loses one executor. Spark rolls back the stage that read the
 * old keys. Another executor is then decommissioned, and migrates an output of that stage. The query succeeds with the
 * wrong rows. Nothing in Spark is replaced. Marker files fix the order of events.
 *
 * With the argument `no-migration`, the executor takes its files with it, and every row arrives once.
 */
object RevivedOutput {
  val Rows = 1200
  val Executors = 3

  class Markers(folder: String) extends Serializable {
    /** Returns whether this call was the first. */
    def set(name: String): Boolean = Paths.get(folder, name).toFile.createNewFile()
    def await(name: String): Unit = while (!Files.exists(Paths.get(folder, name))) Thread.sleep(50)
  }

  def isFirstTry: Boolean = TaskContext.get().stageAttemptNumber() + TaskContext.get().attemptNumber() == 0

  /** Waits until every executor has a task of this wave, so that each ends up with as many outputs. */
  def awaitWave(markers: Markers, stage: String): Unit = {
    val wave = TaskContext.getPartitionId() / Executors
    markers.set(s"$stage-$wave-${TaskContext.getPartitionId() % Executors}")
    for (place <- 0 until Executors) markers.await(s"$stage-$wave-$place")
  }

  def main(args: Array[String]): Unit = {
    val markers = new Markers(Files.createTempDirectory("revived-output").toString)
    val spark = SparkSession.builder().appName("revived-output").master(s"local-cluster[$Executors,1,1024]")
      .config("spark.locality.wait", "0")
      .config("spark.sql.adaptive.enabled", "false")
      .config("spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch", "true")
      .config("spark.decommission.enabled", "true")
      .config("spark.storage.decommission.enabled", "true")
      .config("spark.storage.decommission.shuffleBlocks.enabled", !args.contains("no-migration"))
      .getOrCreate()
    import spark.implicits._
    val sc = spark.sparkContext
    while (sc.statusTracker.getExecutorInfos.length <= Executors) Thread.sleep(50)
    sc.addSparkListener(new SparkListener {
      private var idle = ""
      override def onTaskEnd(event: SparkListenerTaskEnd): Unit =
        if (event.stageId == 0 && event.stageAttemptId == 1 && markers.set("notice")) {
          idle = event.taskInfo.executorId
          Thread.sleep(2000) // The listeners hear of a task's end before the rollback that it causes.
          // Dynamic allocation makes this call to release an idle executor.
          sc.schedulerBackend.asInstanceOf[ExecutorAllocationClient].decommissionExecutor(idle, ExecutorDecommissionInfo("idle"), true)
        }
      override def onExecutorRemoved(event: SparkListenerExecutorRemoved): Unit = if (event.executorId == idle) markers.set("gone")
    })

    val keyed = spark.range(0, Rows, 1, 2 * Executors).mapPartitions { rows =>
      if (isFirstTry) awaitWave(markers, "keys")
      // Of the two lost tasks, one ends at once, and the other holds the stage open until the migration is over.
      if (TaskContext.get().stageAttemptNumber() == 1 && !markers.set("first-rerun")) markers.await("gone")
      rows.map(row => (Random.nextInt(100), row.intValue))
    }
    val grouped = keyed.repartition(Executors, $"_1").mapPartitions { pairs =>
      if (isFirstTry) awaitWave(markers, "groups")
      pairs.map(_._2)
    }
    val gathered = grouped.repartition(1).mapPartitions { rows =>
      if (isFirstTry) Runtime.getRuntime.halt(1)
      rows
    }
    val rows = try gathered.collect() finally spark.stop()
    val distinct = rows.distinct.length
    println(s"Spark $SPARK_VERSION: the query succeeded with ${Rows - distinct} rows missing and ${rows.length - distinct} twice")
  }
}
