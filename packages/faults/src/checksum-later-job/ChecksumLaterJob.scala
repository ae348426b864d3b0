import scala.util.Random

import org.apache.spark.{SPARK_VERSION, TaskContext}
import org.apache.spark.sql.SparkSession

/**
 * Salts 1,000 rows, shuffles them twice, and loses one executor in the last stage. The query succeeds with the wrong
 * rows. The program changes no setting, replaces nothing in Spark, and forces no order of events.
 */
object ChecksumLaterJob {
  val Rows = 1000

  def main(args: Array[String]): Unit = {
    // Two executors of one core, so each holds one output of each shuffle.
    val spark = SparkSession.builder().appName("checksum-later-job").master("local-cluster[2,1,1024]").getOrCreate()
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
