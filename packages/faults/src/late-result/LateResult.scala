package org.apache.spark

import java.nio.file.{Files, Paths}

import scala.collection.mutable
import scala.util.Random

import org.apache.spark.rdd.{DeterministicLevel, RDD}

/**
 * Sends 1,000 rows to two reducers by a random key, and loses one executor. The job succeeds with the wrong rows.
 * Nothing in Spark is replaced. Marker files fix the order of events.
 *
 * With the argument `early`, the slow reducer ends before the loss, and Spark aborts the job as it should.
 * With `checkpoint`, the random keys are checkpointed first, and every row arrives once.
 */
object LateResult {
  val Rows = 1000

  class Markers(folder: String) extends Serializable {
    def set(name: String): Unit = Paths.get(folder, name).toFile.createNewFile()
    def await(name: String): Unit = while (!Files.exists(Paths.get(folder, name))) Thread.sleep(50)
  }

  /** Declares itself indeterminate, as `repartition` does after a shuffle. */
  class RandomKeys(rows: RDD[Int]) extends RDD[(Int, Int)](rows) {
    override def getPartitions: Array[Partition] = rows.partitions
    override def getOutputDeterministicLevel: DeterministicLevel.Value = DeterministicLevel.INDETERMINATE
    override def compute(split: Partition, task: TaskContext): Iterator[(Int, Int)] =
      rows.iterator(split, task).map(row => (Random.nextInt(2), row))
  }

  def main(args: Array[String]): Unit = {
    val early = args.contains("early")
    val folder = Files.createTempDirectory("late-result").toString
    val markers = new Markers(folder)
    // Two executors of one core, so each stage runs one task on each.
    val sc = new SparkContext(new SparkConf().setAppName("late-result").setMaster("local-cluster[2,1,1024]")
      .set("spark.locality.wait", "0"))
    while (sc.statusTracker.getExecutorInfos.length < 3) Thread.sleep(50)

    val keyed = new RandomKeys(sc.parallelize(0 until Rows, 2))
    if (args.contains("checkpoint")) {
      sc.setCheckpointDir(s"$folder/checkpoint")
      keyed.checkpoint()
      keyed.count()
    }
    val mapped = keyed.mapPartitions { rows =>
      if (TaskContext.get().stageAttemptNumber() > 0) {
        markers.set("map-stage-reruns")
        markers.await("result-accepted")
      }
      rows
    }
    val reduced = mapped.partitionBy(new HashPartitioner(2)).mapPartitionsWithIndex { (partition, pairs) =>
      val task = TaskContext.get()
      val rows = pairs.map(_._2).toList
      if (task.stageAttemptNumber() == 0 && task.attemptNumber() == 0) {
        if (partition == 0) {
          markers.set("slow-reducer-has-read")
          if (!early) markers.await("map-stage-reruns")
        } else {
          markers.await(if (early) "result-accepted" else "slow-reducer-has-read")
          Runtime.getRuntime.halt(1)
        }
      }
      rows.iterator
    }
    val rows = mutable.Buffer[Int]()
    try {
      sc.runJob(reduced, (part: Iterator[Int]) => part.toList, (_: Int, part: List[Int]) => {
        rows ++= part
        markers.set("result-accepted")
      })
    } finally sc.stop()
    val distinct = rows.distinct.size
    println(s"Spark $SPARK_VERSION: the job succeeded with ${Rows - distinct} rows missing and ${rows.size - distinct} twice")
  }
}
