package org.apache.spark

import java.nio.file.{Files, Paths}

/**
 * A task cannot fetch from a decommissioning executor, and the job is cancelled while the map stage runs again. Another
 * task of the failed attempt is never asked to stop. Nothing in Spark is replaced. Marker files fix the order of events.
 *
 * With the argument `counted`, the failure counts towards the limit on attempts, and the task is killed.
 */
object UncountedFailure {
  class Markers(folder: String) extends Serializable {
    def set(name: String, text: String = ""): Unit = Files.write(Paths.get(folder, name), text.getBytes)
    def has(name: String): Boolean = Files.exists(Paths.get(folder, name))
    def await(name: String): Unit = while (!has(name)) Thread.sleep(50)
    def read(name: String): String = new String(Files.readAllBytes(Paths.get(folder, name)))
  }

  def runUntilKilled(): Unit = while (!TaskContext.get().isInterrupted()) Thread.sleep(50)

  def main(args: Array[String]): Unit = {
    val markers = new Markers(Files.createTempDirectory("uncounted-failure").toString)
    val conf = new SparkConf().set("spark.decommission.enabled", "true").set("spark.locality.wait", "0")
    if (args.contains("counted")) conf.set("spark.stage.ignoreDecommissionFetchFailure", "false")
    val sc = new SparkContext("local-cluster[2,1,1024]", "uncounted-failure", conf)
    while (sc.statusTracker.getExecutorInfos.length < 3) Thread.sleep(50)

    val input = sc.parallelize(0 until 1000, 2).mapPartitions { rows =>
      if (TaskContext.get().stageAttemptNumber() > 0) {
        markers.set("map-retry")
        runUntilKilled()
      }
      rows.map(row => row -> row)
    }
    val job = input.partitionBy(new HashPartitioner(3)).mapPartitionsWithIndex { (partition, pairs) =>
      if (partition == 0) {
        SparkEnv.get.blockManager.diskBlockManager.getAllFiles().foreach(_.delete())
        markers.set("executor", SparkEnv.get.executorId)
        markers.set("files-gone")
        runUntilKilled()
        markers.set("killed")
      } else if (partition == 1) markers.await("decommissioning")
      if (partition == 2) pairs else Iterator.empty
    }.countAsync()

    markers.await("files-gone")
    // The cluster manager makes this call when it is told that a machine will be taken away.
    sc.schedulerBackend.asInstanceOf[ExecutorAllocationClient]
      .decommissionExecutor(markers.read("executor"), scheduler.ExecutorDecommissionInfo("notice"), false)
    markers.set("decommissioning")
    markers.await("map-retry")
    job.cancel()
    Thread.sleep(10000)
    val fate = if (markers.has("killed")) "has been killed" else "is still running"
    val commitState = if (sc.env.outputCommitCoordinator.isEmpty) "no" else "still a"
    println(s"Spark $SPARK_VERSION: 10 s after the cancel, the task $fate, and there is $commitState stage in the OutputCommitCoordinator")
    sc.stop()
  }
}
