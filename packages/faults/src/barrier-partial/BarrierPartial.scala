package org.apache.spark

import java.util.concurrent.TimeoutException

import scala.concurrent.Await
import scala.concurrent.duration._

import org.apache.spark.scheduler.{SparkListener, SparkListenerStageSubmitted}

/**
 * Runs a barrier stage and two stages after it, and loses one executor during the last. The barrier stage runs again
 * with one of its two tasks, which waits in barrier() for the other. Nothing in Spark is replaced, and no setting is changed.
 *
 * With the argument `direct`, the last stage reads the barrier stage itself, and the job recovers.
 */
object BarrierPartial {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext("local-cluster[2,1,1024]", "barrier-partial", new SparkConf())
    while (sc.statusTracker.getExecutorInfos.length < 3) Thread.sleep(50)
    sc.addSparkListener(new SparkListener {
      override def onStageSubmitted(event: SparkListenerStageSubmitted): Unit = {
        val stage = event.stageInfo
        if (stage.stageId == 0) println(s"Attempt ${stage.attemptNumber()} of the barrier stage has ${stage.numTasks} of 2 tasks")
      }
    })

    val synchronised = sc.parallelize(0 until 1000, 2).barrier().mapPartitions { rows =>
      BarrierTaskContext.get().barrier()
      rows.map(row => row -> row)
    }
    // Each executor gets one task of this stage too, so the loss takes an output of both.
    val input = if (args.contains("direct")) synchronised else synchronised.partitionBy(new HashPartitioner(2)).map(_.swap)
    val count = input.partitionBy(new HashPartitioner(1)).mapPartitions { rows =>
      val task = TaskContext.get()
      if (task.stageAttemptNumber() + task.attemptNumber() == 0) Runtime.getRuntime.halt(1)
      rows
    }.countAsync()
    try println(s"Spark $SPARK_VERSION: the job counted ${Await.result(count, 40.seconds)} rows")
    catch { case _: TimeoutException => println(s"Spark $SPARK_VERSION: the job has not ended after 40 s") }
    finally sc.stop()
  }
}
