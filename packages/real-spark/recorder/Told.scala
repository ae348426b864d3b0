package org.apache.spark.scheduler

import scala.collection.mutable

/** Stands in for the listener bus, and notes what the scheduler tells the rest of the driver. */
private[scheduler] object Told extends LiveListenerBus(SharedContext.context.conf) {
  private val names = mutable.ArrayBuffer[String]()

  override def post(event: SparkListenerEvent): Unit = synchronized(names += event.getClass.getSimpleName)

  /** One round of offers serves any number of requests for it. */
  def reviveOffers(): Unit = synchronized(if (!names.contains("reviveOffers")) names += "reviveOffers")

  def take(): List[String] = synchronized(try names.toList.sorted finally names.clear())
}
