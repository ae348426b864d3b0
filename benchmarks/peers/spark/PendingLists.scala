// Times `new TaskSetManager` on Spark 1.6, which fills the pending lists. It answers as Timing.scala does.
package org.apache.spark.scheduler

import org.apache.spark._

class IdleTask(partition: Int) extends Task[Int](0, 0, partition, Nil) {
  def runTask(context: TaskContext): Int = 0
}

object PendingLists {
  def main(args: Array[String]): Unit = {
    try {
      val conf = new SparkConf().setMaster("local").setAppName("timing").set("spark.ui.enabled", "false")
        .set("spark.driver.host", "127.0.0.1")
      val scheduler = new SparkContext(conf).taskScheduler.asInstanceOf[TaskSchedulerImpl]
      def millisFor(tasks: Int): Double = {
        val set = new TaskSet(Array.tabulate[Task[_]](tasks)(new IdleTask(_)), 0, 0, 0, null)
        val start = System.nanoTime
        val manager = new TaskSetManager(scheduler, set, 4)
        val elapsed = (System.nanoTime - start) / 1e6
        assert(manager.pendingTasksWithNoPrefs.size == tasks)
        elapsed
      }
      for (_ <- 1 to 20) millisFor(2000)
      for (line <- scala.io.Source.stdin.getLines()) println("figure " + millisFor(line.toInt))
    } catch { case error: Throwable => println("error " + error) }
    Runtime.getRuntime.halt(0)
  }
}
