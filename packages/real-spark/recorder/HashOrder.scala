package org.apache.spark.scheduler

/** Tasks that Spark has queued together, for a launch of their own or for a speculative copy. */
private[scheduler] case class HashGroup(tasks: Set[Ref], speculative: Boolean)

/** Surrounds the calls into Spark at which the order of a hash table can matter. This one only makes the calls. */
private[scheduler] class HashOrder {
  def offer(offers: List[(String, Int)])(call: => List[Launch]): List[Launch] = call
  def loss(call: => Unit): Unit = call
  def addition(call: => Unit): Unit = call
  def speculation(call: => Unit): Unit = call
  def beforeReport(): Unit = ()
}

/** Follows the groups of pending tasks that Spark has queued in hash order, and raises the flags of src/report.ts. */
private[scheduler] class WatchedHashOrder(spark: ScriptedSpark, executors: Executors, flag: String => Any) extends HashOrder {
  import executors.states
  import spark.scheduler

  private var putBackTogether = List.empty[Set[Ref]]
  private var speculatedTogether = List.empty[Set[Ref]]

  override def offer(offers: List[(String, Int)])(call: => List[Launch]): List[Launch] = {
    putBackTogether = stillTogether
    val queued = offers.flatMap { case (executor, _) => groups(executors.hostOf(executor)) }
    val cores = offers.map(_._2).sum
    val launches = call
    for (group <- queued) {
      val taken = launches.filter(_.speculative == group.speculative).map(_.ref).toSet
      if (group.tasks.exists(taken)) flag("anyOrder")
      // In a round, the order also decides which executor gets which task.
      val chose = offers.size > 1 || launches.size == cores && !group.tasks.subsetOf(taken)
      if (group.tasks.exists(taken) && chose) flag("anyChoice")
    }
    // A barrier task set that places only some of its tasks puts them back in the order of a table keyed by index.
    if (spark.localityWaitMs > 0) {
      val waiting = states.launchable.keySet.filter(task => spark.stages.isBarrier(task.stage))
      putBackTogether ++= waiting.groupBy(_.attempt).values.filter(_.size <= cores)
    }
    launches
  }

  override def addition(call: => Unit): Unit = {
    call
    if ((spark.localityWaitMs > 0 || spark.stages.anyBarrier) && decidedLocalityLevels) flag("anyLevels")
  }

  /** A loss puts tasks back in the order of a table keyed by task id. */
  override def loss(call: => Unit): Unit = {
    val before = states.launchable.keySet
    addition(call)
    putBackTogether ++= (states.launchable.keySet -- before).groupBy(_.attempt).values
  }

  /** The check for speculatable tasks walks a table of the running ones. */
  override def speculation(check: => Unit): Unit = {
    val before = states.speculatable
    check
    val queued = if (Release.queuesSpeculatableTasks) states.speculatable -- before else states.speculatable
    speculatedTogether = (speculatedTogether ++ queued.groupBy(_.attempt).values.filter(_.size > 1)).distinct
  }

  override def beforeReport(): Unit = if (executors.hostOf.values.exists(groups(_).nonEmpty)) flag("hasUnorderedTasks")

  private def stillTogether: List[Set[Ref]] = {
    lazy val launchable = states.launchable.keySet
    putBackTogether.map(_ & launchable).filter(_.size > 1)
  }

  /** The groups from which an offer on that host might take. */
  private def groups(host: String): List[HashGroup] = {
    val inRacks = scheduler.racks.get(host).filter(_ => Release.fillsRackListsByHost).toList.flatMap(inRack(host, _))
    // A copy's place in the queue outlives its launch, and serves again if the copy fails.
    lazy val copyable = states.copyableOn(host)
    val copies = speculatedTogether.map(_ & copyable).filter(_.size > 1)
    (stillTogether ++ inRacks).map(HashGroup(_, speculative = false)) ++ copies.map(HashGroup(_, speculative = true))
  }

  /**
   * Whether the locality levels that Spark has just worked out may depend on hash order. A level counts while any key of
   * its table is alive, and Spark drops a key with no task only if it comes before the first key that has one.
   */
  private def decidedLocalityLevels: Boolean = scheduler.managers.filterNot(_.isZombie).exists { manager =>
    def isOpen(scope: String, isAlive: String => Boolean)(keyOf: TaskLocation => Option[String]) = {
      def keys(tasks: Seq[Int]) = tasks.flatMap(manager.tasks(_).preferredLocations.toList.flatMap(keyOf(_).toList)).toSet
      val all = manager.tasks.indices
      Release.pendingTasksFor(manager, scope).nonEmpty && keys(all).size > 1 && keys(all).exists(isAlive) &&
        !keys(all.filter(i => !manager.successful(i) && manager.copiesRunning(i) == 0)).exists(isAlive)
    }
    isOpen("Host", scheduler.hasExecutorsAliveOnHost)(at => Some(at.host)) ||
      isOpen("Rack", scheduler.hasHostAliveOnRack)(at => scheduler.racks.get(at.host)) ||
      isOpen("Executor", scheduler.isExecutorAlive) {
        case at: ExecutorCacheTaskLocation => Some(at.executorId)
        case _ => None
      }
  }

  /** From 3.0, Spark builds a rack's list by joining its hosts' lists, in the order of a table keyed by host. */
  private def inRack(host: String, rack: String): List[Set[Ref]] = {
    val rackLocal = states.launchable.toList
      .map { case (ref, locations) => ref -> locations.map(_.host).filter(h => scheduler.racks.get(h).contains(rack)) }
      .filter { case (_, hosts) => hosts.nonEmpty && !hosts.contains(host) }
    rackLocal.groupBy(_._1.attempt).values.toList
      .filter(tasks => tasks.size > 1 && tasks.flatMap(_._2).distinct.size > 1)
      .map(_.map(_._1).toSet)
  }
}
