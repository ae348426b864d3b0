package org.apache.spark.scheduler

import scala.collection.mutable

/** Notes what the scheduler tells the rest of the driver. */
private[scheduler] object Told {
  /** It is never started, so it keeps each event. */
  val listenerBus = new LiveListenerBus(SharedContext.context.conf)
  private val events = Reflect.get[mutable.Buffer[SparkListenerEvent]](listenerBus, "queuedEvents")
  /** One round of offers serves any number of requests for it. */
  @volatile var reviveOffers = false

  /** What has been told since the last call. */
  def take(): List[String] = listenerBus.synchronized {
    val names = events.toList.map(_.getClass.getSimpleName).sorted ++ List("reviveOffers").filter(_ => reviveOffers)
    events.clear()
    reviveOffers = false
    names
  }
}
