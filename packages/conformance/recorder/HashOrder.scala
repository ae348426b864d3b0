package org.apache.spark.scheduler

/** Finds the groups of pending tasks that Spark has queued in the order of a hash table. */
private[scheduler] class HashOrder(scheduler: WatchedScheduler, states: TaskStates) {
  private var putBackTogether = List.empty[Set[Ref]]

  /** Runs an executor loss, which puts tasks back in the order of a table keyed by task id. */
  def watchLoss(loss: => Unit): Unit = {
    val before = states.launchable.keySet
    loss
    putBackTogether ++= (states.launchable.keySet -- before).groupBy(_.attempt).values
  }

  /** The groups from which an offer on that host might take. Must be called before each offer. */
  def groups(host: String): List[Set[Ref]] = {
    if (putBackTogether.nonEmpty) {
      val launchable = states.launchable.keySet
      putBackTogether = putBackTogether.map(_ & launchable).filter(_.size > 1)
    }
    putBackTogether ++ scheduler.racks.get(host).filter(_ => Shim.fillsRackListsByHost).toList.flatMap(inRack(host, _))
  }

  /** Spark 4 builds a rack's list by joining its hosts' lists, in the order of a table keyed by host. */
  private def inRack(host: String, rack: String): List[Set[Ref]] = {
    val rackLocal = states.launchable.toList
      .map { case (ref, locations) => ref -> locations.map(_.host).filter(h => scheduler.racks.get(h).contains(rack)) }
      .filter { case (_, hosts) => hosts.nonEmpty && !hosts.contains(host) }
    rackLocal.groupBy(_._1.attempt).values.toList
      .filter(tasks => tasks.size > 1 && tasks.flatMap(_._2).distinct.size > 1)
      .map(_.map(_._1).toSet)
  }
}
