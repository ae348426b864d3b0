package org.apache.spark

import java.nio.file.Files

import scala.util.Random

import org.apache.spark.rdd.{DeterministicLevel, RDD}

/**
 * Splits 1,000 rows in two by a random key, shuffles each half, counts each half, and then unites them. One executor is
 * lost between the counts. The last job succeeds with the wrong rows. Nothing in Spark is replaced.
 *
 * With the argument `checkpoint`, the random keys are checkpointed first, and every row arrives once.
 */
object EndedBranch {
  val Rows = 1000

  /** Declares itself indeterminate, as `repartition` does after a shuffle. */
  class RandomKeys(rows: RDD[Int]) extends RDD[(Int, Int)](rows) {
    override def getPartitions: Array[Partition] = rows.partitions
    override def getOutputDeterministicLevel: DeterministicLevel.Value = DeterministicLevel.INDETERMINATE
    override def compute(split: Partition, task: TaskContext): Iterator[(Int, Int)] =
      rows.iterator(split, task).map(row => (Random.nextInt(2), row))
  }

  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("ended-branch").setMaster("local-cluster[2,1,1024]"))
    while (sc.statusTracker.getExecutorInfos.length < 3) Thread.sleep(50)

    val keyed = new RandomKeys(sc.parallelize(0 until Rows, 2))
    if (args.contains("checkpoint")) {
      sc.setCheckpointDir(Files.createTempDirectory("ended-branch").toString)
      keyed.checkpoint()
      keyed.count()
    }
    val shuffled = keyed.partitionBy(new HashPartitioner(1))
    val left = shuffled.filter(_._1 == 0).map(pair => (SparkEnv.get.executorId, pair._2)).partitionBy(new HashPartitioner(2))
    val holdsLeft = left.keys.collect().head

    // The executor that is lost holds a random output, and no output of the left half.
    val right = shuffled.filter(_._1 == 1).map(pair => ("", pair._2)).partitionBy(new HashPartitioner(2))
    sc.parallelize(0 until 2, 2).foreach { _ =>
      if (SparkEnv.get.executorId != holdsLeft && TaskContext.get().attemptNumber() == 0) Runtime.getRuntime.halt(1)
    }
    right.count()

    val rows = try left.union(right).values.collect() finally sc.stop()
    val distinct = rows.distinct.length
    println(s"Spark $SPARK_VERSION: the job succeeded with ${Rows - distinct} rows missing and ${rows.length - distinct} twice")
  }
}
