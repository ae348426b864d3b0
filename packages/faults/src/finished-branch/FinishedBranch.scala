package org.apache.spark

import java.nio.file.{Files, Paths}

import scala.util.Random

import org.apache.spark.rdd.{DeterministicLevel, RDD}
import org.apache.spark.scheduler.{SparkListener, SparkListenerStageCompleted}

/**
 * Splits 1,000 rows in two by a random key, shuffles each half, and unites them. One executor is lost when one half
 * is done and the other is not. The job succeeds with the wrong rows. Nothing in Spark is replaced.
 *
 * With the argument `checkpoint`, the random keys are checkpointed first, and every row arrives once.
 */
object FinishedBranch {
  val Rows = 1000

  /** Declares itself indeterminate, as `repartition` does after a shuffle. */
  class RandomKeys(rows: RDD[Int]) extends RDD[(Int, Int)](rows) {
    override def getPartitions: Array[Partition] = rows.partitions
    override def getOutputDeterministicLevel: DeterministicLevel.Value = DeterministicLevel.INDETERMINATE
    override def compute(split: Partition, task: TaskContext): Iterator[(Int, Int)] =
      rows.iterator(split, task).map(row => (Random.nextInt(2), row))
  }

  def main(args: Array[String]): Unit = {
    val folder = Files.createTempDirectory("finished-branch").toString
    val leftFinished = Paths.get(folder, "left-finished").toFile
    // Two executors of one core, so each holds one random output and runs one branch.
    val sc = new SparkContext(new SparkConf().setAppName("finished-branch").setMaster("local-cluster[2,1,1024]")
      .set("spark.locality.wait", "0"))
    while (sc.statusTracker.getExecutorInfos.length < 3) Thread.sleep(50)
    sc.addSparkListener(new SparkListener {
      override def onStageCompleted(event: SparkListenerStageCompleted): Unit =
        if (event.stageInfo.rddInfos.exists(_.name == "left")) leftFinished.createNewFile()
    })

    val keyed = new RandomKeys(sc.parallelize(0 until Rows, 2))
    if (args.contains("checkpoint")) {
      sc.setCheckpointDir(s"$folder/checkpoint")
      keyed.checkpoint()
      keyed.count()
    }
    val shuffled = keyed.partitionBy(new HashPartitioner(1))
    val left = shuffled.filter(_._1 == 0).setName("left")
    val right = shuffled.filter(_._1 == 1).mapPartitions { pairs =>
      val task = TaskContext.get()
      if (task.stageAttemptNumber() == 0 && task.attemptNumber() == 0) {
        while (!leftFinished.exists()) Thread.sleep(50)
        Runtime.getRuntime.halt(1)
      }
      pairs
    }
    val halves = List(left, right).map(_.partitionBy(new HashPartitioner(2)))
    val rows = try sc.union(halves).values.collect() finally sc.stop()
    val distinct = rows.distinct.length
    println(s"Spark $SPARK_VERSION: the job succeeded with ${Rows - distinct} rows missing and ${rows.length - distinct} twice")
  }
}
