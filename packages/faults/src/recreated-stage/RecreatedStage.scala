import org.apache.spark.{HashPartitioner, SPARK_VERSION, SparkConf, SparkContext}

/**
 * Repartitions 1,000 rows between two shuffles, and counts them. Then one executor is lost, and a second job collects
 * the same rows. It succeeds with the wrong ones. The program uses only the public RDD API, and nothing is random.
 *
 * With the argument `keep`, no executor is lost, and every row arrives once.
 */
object RecreatedStage {
  val Rows = 1000

  def main(args: Array[String]): Unit = {
    // Two executors of one core, so each holds outputs of each shuffle.
    val sc = new SparkContext(new SparkConf().setAppName("recreated-stage").setMaster("local-cluster[2,1,1024]"))
    def executors = sc.statusTracker.getExecutorInfos.map(_.port).toSet
    while (executors.size < 3) Thread.sleep(50)

    val shuffled = sc.parallelize(0 until Rows, 8).map(row => (row, ())).partitionBy(new HashPartitioner(7))
    // `repartition` deals out rows in the order of their arrival, so Spark marks this stage as indeterminate.
    val gathered = shuffled.repartition(4).partitionBy(new HashPartitioner(2))
    gathered.count()

    if (!args.contains("keep")) {
      val before = executors
      sc.parallelize(Seq(0), 1).foreach { _ =>
        if (org.apache.spark.TaskContext.get().attemptNumber() == 0) Runtime.getRuntime.halt(1)
      }
      while (before.subsetOf(executors)) Thread.sleep(50)
    }

    val rows = try gathered.keys.collect() finally sc.stop()
    val distinct = rows.distinct.length
    println(s"Spark $SPARK_VERSION: the job succeeded with ${Rows - distinct} rows missing and ${rows.length - distinct} twice")
  }
}
