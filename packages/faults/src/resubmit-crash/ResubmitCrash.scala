package org.apache.spark

import java.util.concurrent.CountDownLatch

import scala.util.Random

import org.apache.spark.rdd.{DeterministicLevel, RDD}

/**
 * Two jobs read one indeterminate shuffle. The first has one of its two results when an executor is lost, and then the
 * second is submitted. The first must be aborted, but the whole SparkContext stops. Nothing in Spark is replaced.
 */
object ResubmitCrash {
  /** Declares itself indeterminate, as `repartition` does after a shuffle. */
  class RandomKeys(rows: RDD[Int]) extends RDD[(Int, Int)](rows) {
    override def getPartitions: Array[Partition] = rows.partitions
    override def getOutputDeterministicLevel: DeterministicLevel.Value = DeterministicLevel.INDETERMINATE
    override def compute(split: Partition, task: TaskContext): Iterator[(Int, Int)] =
      rows.iterator(split, task).map(row => (Random.nextInt(2), row))
  }

  def main(args: Array[String]): Unit = {
    // Two executors of one core, so each holds one random output.
    val sc = new SparkContext(new SparkConf().setAppName("resubmit-crash").setMaster("local-cluster[2,1,1024]")
      .set("spark.locality.wait", "0"))
    while (sc.statusTracker.getExecutorInfos.length < 3) Thread.sleep(50)
    val shuffled = new RandomKeys(sc.parallelize(0 until 1000, 2)).partitionBy(new HashPartitioner(2))

    val oneResultIsIn = new CountDownLatch(1)
    val slowInPartitionOne = (_: Iterator[Int]) => if (TaskContext.getPartitionId() == 1) Thread.sleep(600000)
    sc.submitJob(shuffled.values, slowInPartitionOne, Seq(0, 1), (_: Int, _: Unit) => oneResultIsIn.countDown(), ())
    oneResultIsIn.await()

    // Ends the executor that is free.
    sc.parallelize(Seq(0), 1).foreach(_ => if (TaskContext.get().attemptNumber() == 0) Runtime.getRuntime.halt(1))

    val second = shuffled.keys.countAsync()
    while (!second.isCompleted && !sc.isStopped) Thread.sleep(50)
    println(s"Spark $SPARK_VERSION: " + (if (sc.isStopped) "the SparkContext has STOPPED" else s"the second job gave ${second.value.get}"))
    sc.stop()
  }
}
