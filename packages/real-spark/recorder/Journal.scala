package org.apache.spark.scheduler

import scala.collection.mutable

import com.fasterxml.jackson.databind.node.ObjectNode

import org.apache.spark.scheduler.Notation._

/** Collects what Spark does during one step, and writes it as a record. */
private[scheduler] class Journal(spark: ScriptedSpark, jobs: Jobs, listsJobs: Boolean) {
  val skipped = mutable.ArrayBuffer[Ref]()
  val requeued = mutable.ArrayBuffer[Ref]()
  private val launched = mutable.ArrayBuffer[Launch]()
  private val killedEarlier = mutable.Set[Long]()
  private var anyOrder = false
  private var anyChoice = false

  // What the last record saw.
  private var attemptsSeen = Set.empty[Attempt]
  private val outputsSeen = mutable.Map[Int, List[Int]]().withDefaultValue(Nil)
  private var epochSeen = 0L
  private var timersSeen = 0
  private var jobsEndedSeen = Set.empty[Int]

  def offerTook(tasks: List[Launch], groups: List[HashGroup], ranOutOfCores: Boolean): Unit = {
    launched ++= tasks
    for (group <- groups) {
      val taken = tasks.filter(_.speculative == group.speculative).map(_.ref).toSet
      if (group.tasks.exists(taken)) {
        anyOrder = true
        anyChoice ||= ranOutOfCores && !group.tasks.subsetOf(taken)
      }
    }
  }

  def askedToStop(task: Launch): Boolean = killedEarlier(task.id) || spark.kills.contains(task.id)

  def timersFired(): Unit = timersSeen = 0

  def record(isDrain: Boolean = false): ObjectNode = {
    val out = mapper.createObjectNode()
    def put(name: String, items: List[String]): Unit =
      if (items.nonEmpty) { val array = out.putArray(name); items.foreach(item => array.add(item)) }
    def flag(name: String, on: Boolean): Unit = if (on) out.put(name, true)
    def sorted(refs: Iterable[Ref]) = formatTasks(refs.toList.sortBy(_.key))

    val submitted = newAttempts().map(a => a -> spark.scheduler.received.find(jobs.attemptOf(_) == a).toList)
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
    put("skipped", formatTasks(skipped.toList))
    put("requeued", sorted(requeued))
    put("killed", sorted(spark.kills.map(jobs.launches(_).ref).distinct))
    put("outputs", changedOutputs())
    if (spark.tracker.getEpoch != epochSeen) out.put("epoch", spark.tracker.getEpoch)
    flag("timer", spark.queues.timers > timersSeen)
    if (listsJobs && jobs.ended != jobsEndedSeen) {
      val array = out.putArray("jobsEnded")
      (jobs.ended -- jobsEndedSeen).toList.sorted.foreach(job => array.add(job))
    }
    flag("ended", jobs.runEnded)
    turnPage()
    out
  }

  private def newAttempts(): List[Attempt] = {
    val fresh = jobs.attempts.filterNot(attemptsSeen).sortBy(a => (a.stage, a.number))
    attemptsSeen ++= fresh
    fresh
  }

  private def changedOutputs(): List[String] = jobs.mapStages.flatMap { stage =>
    val now = jobs.outputs(stage).zipWithIndex.collect { case (Some(_), partition) => partition }
    if (now == outputsSeen(stage)) None else { outputsSeen(stage) = now; Some(s"$stage:" + formatRanges(now)) }
  }

  private def turnPage(): Unit = {
    epochSeen = spark.tracker.getEpoch
    timersSeen = spark.queues.timers
    jobsEndedSeen = jobs.ended
    Seq(launched, skipped, requeued).foreach(_.clear())
    killedEarlier ++= spark.kills
    spark.kills.clear()
    anyOrder = false
    anyChoice = false
  }
}
