package org.apache.spark

import java.nio.file.{Files, Paths}
import java.util.concurrent.TimeoutException

import scala.concurrent.Await
import scala.concurrent.duration._

import org.apache.spark.scheduler.{SparkListener, SparkListenerStageSubmitted}

/**
 * One task of a barrier stage finds its executor's shuffle files gone. The other task ends after the retry has been
 * submitted, and the retry never launches. Nothing in Spark is replaced. Marker files fix the order of events.
 *
 * With the argument `early`, the other task ends before the failure, and the job recovers.
 */
object BarrierLateSuccess {
  class Markers(folder: String) extends Serializable {
    def set(name: String): Unit = Paths.get(folder, name).toFile.createNewFile()
    def await(name: String): Unit = while (!Files.exists(Paths.get(folder, name))) Thread.sleep(50)
  }

  def main(args: Array[String]): Unit = {
    val markers = new Markers(Files.createTempDirectory("barrier-late-success").toString)
    val sc = new SparkContext("local-cluster[2,1,1024]", "barrier-late-success", new SparkConf())
    while (sc.statusTracker.getExecutorInfos.length < 3) Thread.sleep(50)
    sc.addSparkListener(new SparkListener {
      override def onStageSubmitted(event: SparkListenerStageSubmitted): Unit =
        if (event.stageInfo.stageId == 1 && event.stageInfo.attemptNumber() == 1) markers.set("retry")
    })

    val input = sc.parallelize(0 until 1000, 2).map(row => row -> row).partitionBy(new HashPartitioner(2))
    val synchronised = input.barrier().mapPartitions { pairs =>
      val task = BarrierTaskContext.get()
      val isFirstTry = task.stageAttemptNumber() == 0
      if (isFirstTry && task.partitionId() == 0) {
        task.barrier()
        if (args.contains("early")) Thread.sleep(2000)
        SparkEnv.get.blockManager.diskBlockManager.getAllFiles().foreach(_.delete())
        pairs
      } else {
        val rows = pairs.toList
        task.barrier()
        if (isFirstTry && !args.contains("early")) markers.await("retry")
        rows.iterator
      }
    }
    val count = synchronised.partitionBy(new HashPartitioner(1)).countAsync()
    try println(s"Spark $SPARK_VERSION: the job counted ${Await.result(count, 40.seconds)} rows")
    catch { case _: TimeoutException => println(s"Spark $SPARK_VERSION: the job has not ended after 40 s") }
    finally sc.stop()
  }
}
