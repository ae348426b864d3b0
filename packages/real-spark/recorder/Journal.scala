package org.apache.spark.scheduler

import scala.collection.mutable

import com.fasterxml.jackson.databind.node.ObjectNode

import org.apache.spark.scheduler.Notation._

/** Makes the moves whose effects a record lists, and writes what Spark did during each step. */
private[scheduler] class Journal(spark: ScriptedSpark, jobs: Jobs, executors: Executors, listsJobs: Boolean) {
  import spark.stages

  val hashOrder = new HashOrder(spark.scheduler, executors.states)
  val skipped = mutable.ArrayBuffer[Ref]()
  private val requeued = mutable.ArrayBuffer[Ref]()
  private val launched = mutable.ArrayBuffer[Launch]()
  private var anyOrder = false
  private var anyChoice = false
  private var anyLevels = false

  // What the last record saw.
  private val outputsSeen = mutable.Map[Int, List[Int]]().withDefaultValue(Nil)
  private var epochSeen = 0L
  private var timersSeen = 0

  def offer(executor: String, cores: Int, allFree: Boolean): Unit = {
    val groups = hashOrder.groups(executors.hostOf(executor))
    val tasks = executors.offer(executor, cores, allFree)
    launched ++= tasks
    for (group <- groups) {
      val taken = tasks.filter(_.speculative == group.speculative).map(_.ref).toSet
      if (group.tasks.exists(taken)) {
        anyOrder = true
        anyChoice ||= tasks.size == cores && !group.tasks.subsetOf(taken)
      }
    }
    spark.queues.settle()
  }

  def lose(executor: String, reason: String): Unit = {
    hashOrder.watchLoss(requeued ++= executors.lose(executor, reason))
    executorsChanged()
  }

  def add(executor: String, host: String): Unit = {
    executors.add(executor, host)
    executorsChanged()
  }

  private def executorsChanged(): Unit = {
    anyLevels ||= spark.localityWaitMs > 0 && hashOrder.decidedLocalityLevels
    spark.queues.settle()
  }

  def timersFired(): Unit = timersSeen = 0

  def record(isDrain: Boolean = false): ObjectNode = {
    val out = mapper.createObjectNode()
    def put(name: String, items: List[String]): Unit =
      if (items.nonEmpty) { val array = out.putArray(name); items.foreach(item => array.add(item)) }
    def flag(name: String, on: Boolean): Unit = if (on) out.put(name, true)
    def sorted(refs: Iterable[Ref]) = formatTasks(refs.toList.sortBy(_.key))

    val submitted = stages.newAttempts().map { case (attempt, set) => attempt -> set.toList }
    put("submitted", submitted.map { case (attempt, set) =>
      s"$attempt:" + formatRanges(set.flatMap(_.tasks.map(_.partitionId).toList))
    })
    put("preFinished", formatTasks(submitted.flatMap { case (attempt, set) =>
      set.flatMap(spark.scheduler.preFinished.getOrElse(_, Nil)).map(Ref(attempt, _))
    }))
    put("launched", if (anyOrder || isDrain) sorted(launched.map(_.ref)) else formatTasks(launched.toList.map(_.ref)))
    put("speculative", sorted(launched.filter(_.speculative).map(_.ref)))
    flag("anyOrder", anyOrder && !isDrain)
    flag("anyChoice", anyChoice)
    flag("anyLevels", anyLevels)
    put("skipped", formatTasks(skipped.toList))
    put("requeued", sorted(requeued))
    put("killed", sorted(spark.takeKills().map(_.ref).distinct))
    put("outputs", changedOutputs())
    if (spark.tracker.getEpoch != epochSeen) out.put("epoch", spark.tracker.getEpoch)
    flag("timer", spark.queues.timers > timersSeen)
    val ended = jobs.newlyEnded()
    if (listsJobs && ended.nonEmpty) { val array = out.putArray("jobsEnded"); ended.foreach(job => array.add(job)) }
    flag("ended", jobs.runEnded)
    turnPage()
    out
  }

  private def changedOutputs(): List[String] = stages.mapStages.flatMap { stage =>
    val statuses = stages.statuses(stage)
    val now = List.range(0, statuses.length).filter(statuses(_) != null)
    if (now == outputsSeen(stage)) None else { outputsSeen(stage) = now; Some(s"$stage:" + formatRanges(now)) }
  }

  private def turnPage(): Unit = {
    epochSeen = spark.tracker.getEpoch
    timersSeen = spark.queues.timers
    Seq(launched, skipped, requeued).foreach(_.clear())
    anyOrder = false
    anyChoice = false
    anyLevels = false
  }
}
