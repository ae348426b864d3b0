package org.apache.spark.scheduler

import java.nio.ByteBuffer

import org.apache.spark.{FetchFailed, SparkContext}
import org.apache.spark.storage.BlockManagerId

/** What differs between versions: Spark 2.4.x. */
private[scheduler] object Shim {
  abstract class Backend extends SchedulerBackend {
    override def maxNumConcurrentTasks(): Int = 0
  }
  abstract class Scheduler(context: SparkContext) extends TaskSchedulerImpl(context) {
    def racks: Map[String, String]
    override def getRackForHost(host: String): Option[String] = racks.get(host)
  }
  val fillsRackListsByHost = false
  val skippedStageStartsAtOne = false
  def mapStatus(at: BlockManagerId, sizes: Array[Long], tid: Long): MapStatus = MapStatus(at, sizes)
  def result(value: ByteBuffer): DirectTaskResult[Any] = new DirectTaskResult[Any](value, Nil)
  def fetchFailed(from: BlockManagerId, shuffle: Int, map: Int, reduce: Int): FetchFailed =
    FetchFailed(from, shuffle, map, reduce, "scripted")
  def processLost(workerHost: Option[String]): ExecutorLossReason =
    SlaveLost("scripted", workerHost.isDefined)
}
