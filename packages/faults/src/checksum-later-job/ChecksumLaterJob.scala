package org.apache.spark

import scala.util.Random

import org.apache.spark.sql.SparkSession

/**
 * Salts 1,000 rows, with checksum retry on, shuffles them twice, and loses one executor in the last stage.
 * The query succeeds with the wrong rows. Nothing in Spark is replaced, and no order of events is forced.
 *
 * With the argument `one-job`, adaptive execution is off. Spark then rolls back, and every row arrives once.
 */
object ChecksumLaterJob {
  val Rows = 1000

  def main(args: Array[String]): Unit = {
    // Two executors of one core, so each holds one output of each shuffle.
    val spark = SparkSession.builder().appName("checksum-later-job").master("local-cluster[2,1,1024]")
      .config("spark.locality.wait", "0")
      .config("spark.sql.adaptive.enabled", !args.contains("one-job"))
      .config("spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch", "true")
      .getOrCreate()
    import spark.implicits._
    while (spark.sparkContext.statusTracker.getExecutorInfos.length < 3) Thread.sleep(50)

    val salted = spark.range(0, Rows, 1, 2).map(row => (Random.nextInt(100), row.intValue))
    val unsalted = salted.repartition(2, $"_1").map(_._2)
    val gathered = unsalted.repartition(1, $"value").mapPartitions { rows =>
      val task = TaskContext.get()
      if (task.stageAttemptNumber() == 0 && task.attemptNumber() == 0) Runtime.getRuntime.halt(1)
      rows
    }
    val rows = try gathered.collect() finally spark.stop()
    val distinct = rows.distinct.length
    println(s"Spark $SPARK_VERSION: the query succeeded with ${Rows - distinct} rows missing and ${rows.length - distinct} twice")
  }
}
