package org.apache.spark.scheduler

import java.nio.ByteBuffer

import org.apache.spark.{FetchFailed, SparkContext}
import org.apache.spark.resource.ResourceProfile
import org.apache.spark.status.api.v1.ThreadStackTrace
import org.apache.spark.storage.BlockManagerId

/** What differs between versions: Spark 4.x. */
private[scheduler] object Shim {
  abstract class Backend extends SchedulerBackend {
    override def maxNumConcurrentTasks(profile: ResourceProfile): Int = 0
    override def getTaskThreadDump(tid: Long, executor: String): Option[ThreadStackTrace] = None
  }
  abstract class Scheduler(context: SparkContext) extends TaskSchedulerImpl(context) {
    def racks: Map[String, String]
    override def getRacksForHosts(hosts: Seq[String]): Seq[Option[String]] = hosts.map(racks.get)
  }
  val fillsRackListsByHost = true
  val skippedStageStartsAtOne = true
  def mapStatus(at: BlockManagerId, sizes: Array[Long], tid: Long): MapStatus = MapStatus(at, sizes, tid)
  def result(value: ByteBuffer): DirectTaskResult[Any] =
    new DirectTaskResult[Any](value, Nil, Array.empty[Long])
  def fetchFailed(from: BlockManagerId, shuffle: Int, map: Int, reduce: Int): FetchFailed =
    FetchFailed(from, shuffle, map.toLong, map, reduce, "scripted")
  def processLost(workerHost: Option[String]): ExecutorLossReason =
    ExecutorProcessLost("scripted", workerHost)
}
