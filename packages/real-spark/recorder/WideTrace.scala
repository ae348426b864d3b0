package org.apache.spark.scheduler

import scala.collection.mutable

import com.fasterxml.jackson.databind.node.ObjectNode

/**
 * Draws jobs that share stages, cancellation, locality, every loss, low limits and pauses.
 * Each trace also takes some of `features`, which src/traces.ts lists.
 */
private[scheduler] class WideTrace(seed: Int, faults: Range, features: Set[String]) extends Trace("wide", seed) {
  private val hosts = List.tabulate(between(2, 4))(i => s"127.0.0.${11 + i}")
  private val paused = mutable.LinkedHashSet[String]()
  private val pauses = oneIn(2)
  private def draws(feature: String, rarity: Int) = features(feature) && oneIn(rarity)
  private val speculates = draws("speculation", 2)
  private val waits = draws("locality-wait", 2)
  private val dies = draws("deaths", 2)
  private val hasStragglers = features.nonEmpty && oneIn(2)
  private val stragglers = mutable.Map[Launch, Boolean]()

  protected def hostOfNew(executor: Int): String = pick(hosts)

  protected def setUp(): Unit = {
    if (oneIn(3)) {
      conf.put("spark.shuffle.service.enabled", "true")
      if (oneIn(2)) conf.put("spark.files.fetchFailure.unRegisterOutputOnHost", "true")
    }
    if (oneIn(4)) conf.put("spark.task.maxFailures", s"${between(1, 3)}")
    if (oneIn(4)) conf.put("spark.stage.maxConsecutiveAttempts", s"${between(1, 3)}")
    (1 to between(2, 4)).foreach(_ => addInitialExecutor())

    val shape = pick(BasicTrace.shapes)
    val mapStages = shape.indices.init.toList
    val laterJobs = List.fill(pick(List(0, 1, 1, 2)))(List.fill(between(1, 2))(pick(mapStages)).distinct.sorted)
    val stages = (shape ++ laterJobs).map(parents => addStage(parents, between(1, 5)))
    addJobs(mapStages, (mapStages.size until stages.size).toList)
    if (draws("random-output", 2)) addRandomOutput(mapStages.map(stages))
    if (speculates) {
      conf.put("spark.speculation", "true")
      if (!oneIn(6)) conf.put("spark.speculation.quantile", pick(List("0.1", "0.25", "0.5", "0.75")))
      if (!oneIn(4)) conf.put("spark.speculation.multiplier", pick(List("1", "1.5", "2")))
    }
    if (waits) conf.put("spark.locality.wait", pick(List("500ms", "1s", "3s")))
    if (waits || oneIn(2)) stages.foreach(addPreferences)
    if (oneIn(2)) {
      val racks = scenario.putObject("racks")
      hosts.foreach(host => if (!oneIn(5)) racks.put(host, pick(List("a", "a", "b"))))
    }
  }

  private def addJobs(mapStages: List[Int], resultStages: List[Int]): Unit = {
    val mapJobs = if (draws("map-stage-jobs", 2)) List.fill(between(1, 2))(pick(mapStages)) else Nil
    // Adaptive execution submits its map stages first, from the leaves up.
    val (first, anywhere) = mapJobs.partition(_ => !oneIn(4))
    val finalStages = anywhere.foldLeft(first.distinct.sorted ++ resultStages) { (all, stage) =>
      all.patch(between(0, all.size), List(stage), 0)
    }
    if (finalStages.size > 1) {
      val jobs = scenario.putArray("jobs")
      for ((stage, id) <- finalStages.zipWithIndex) {
        val job = jobs.addObject().put("id", id).put("stage", stage)
        if (mapJobs.contains(stage)) job.put("mapStageOnly", true)
      }
    }
  }

  /** Without checksums, Spark cannot know of a random stage that does not declare itself. */
  private def addRandomOutput(mapStages: List[ObjectNode]): Unit = {
    val checksums = Release.hasChecksumRetry && draws("checksums", 2)
    if (checksums) conf.put(ScriptedSpark.ChecksumRetry, "true")
    for (_ <- 1 to pick(List(1, 1, 2))) {
      val undeclared = if (checksums) oneIn(2) else draws("undeclared-output", 4)
      pick(mapStages).put("output", if (undeclared) "undeclared" else "indeterminate")
    }
  }

  private def addPreferences(stage: ObjectNode): Unit = {
    val prefs = stage.putObject("prefs")
    for (partition <- 0 until stage.get("partitions").asInt if !oneIn(3)) {
      val locations = prefs.putArray(s"$partition")
      (1 to pick(List(1, 1, 2))).foreach { _ =>
        if (oneIn(3)) {
          val executor = pick(Notation.list(scenario.get("executors")))
          locations.addObject().put("host", executor.get("host").asText).put("executor", executor.get("id").asText)
        } else locations.addObject().put("host", pick(hosts))
      }
    }
  }

  protected def takeSteps(): Unit = {
    def dueTimes(count: Int) = List.fill(count)(between(0, run.spark.stages.sizes.sum - 1)).sorted
    var faultsDue = dueTimes(between(faults.head, faults.last))
    var jobsDue = dueTimes(run.jobs.specs.size - 1).map(_ * 2 / 3)
    def submit(): Unit = {
      jobsDue = jobsDue.tail
      play("submit")(_.put("job", run.jobs.waiters.size))
    }
    keepChoosing {
      val (tasks, pending) = (running, launchable)
      val unheard = run.executors.registered.toList.filter(run.executors.dead)
      val progress =
        choice(pending > 0, 6)(offerCores()) ++
        choice(speculates && run.executors.states.speculatable.nonEmpty, 6)(offerCores()) ++
        choice(tasks.nonEmpty, 6)(finishOne(tasks)) ++
        choice(waits && pending > 0 || speculates && tasks.nonEmpty, 3)(advance()) ++
        choice(unheard.nonEmpty, 1)(lose(pick(unheard), pick(List("crash", "crash", "preempted")))) ++
        choice(run.queues.timers > 0, 4)(play("resubmit")(_ => ())) ++
        choice(paused.nonEmpty, 2)(resume(pick(paused.toList)))
      val jobIsDue = jobsDue.headOption.exists(_ <= successes || progress.isEmpty)
      progress ++
        choice(jobIsDue && !paused("dag") && run.jobs.canSubmitNext, 6)(submit()) ++
        choice(pauses && paused.size < 2 && tasks.nonEmpty, 1)(pause()) ++
        choice(tasks.nonEmpty && faultsDue.headOption.exists(_ <= successes), 8) { faultsDue = faultsDue.tail; fault() }
    }
    // The format wants a submit for every job, even in a script that was cut short or ended in a crash.
    if (jobsDue.nonEmpty && paused("dag")) resume("dag")
    while (jobsDue.nonEmpty && !run.jobs.runEnded) {
      if (!run.jobs.canSubmitNext) run.jobs.waiters.indices.foreach(job => play("cancel")(_.put("job", job)))
      submit()
    }
    if (run.jobs.waiters.size < run.jobs.specs.size) write("resume").put("queue", "dag")
    (run.jobs.waiters.size until run.jobs.specs.size).foreach(job => write("submit").put("job", job))
  }

  private def offerCores(): Unit = offer(step => if (waits && oneIn(3)) step.put("allFree", true))

  /** The amounts add up to the waits and thresholds exactly, and to just either side of them. */
  private def advance(): Unit = play("advance")(_.put("ms", pick(List(1, 100, 499, 500, 500, 1000, 1000, 3000, 10000))))

  /** A straggler tends to outlive its stage attempt. */
  private def finishOne(tasks: List[Launch]): Unit = {
    def straggles(task: Launch) = hasStragglers && stragglers.getOrElseUpdate(task, oneIn(3))
    val task = pick(tasks)
    if (task.askedToStop && draws("kills", 2)) endTask("killed", task)(_ => ())
    else if (!straggles(task) || oneIn(6)) finish(task)
  }

  private def pause(): Unit = {
    val queue = pick(List("dag", "results").filterNot(paused))
    paused += queue
    play("pause")(_.put("queue", queue))
  }

  private def resume(queue: String): Unit = {
    paused -= queue
    play("resume")(_.put("queue", queue))
  }

  private def lose(executor: String, reason: String): Unit = {
    play("lose")(_.put("executor", executor).put("reason", reason))
    keepTwoExecutors()
  }

  private def loseHost(): Unit = {
    val host = run.executors.hostOf(pick(alive))
    alive.filter(run.executors.hostOf(_) == host).foreach(lose(_, "worker"))
    if (oneIn(2)) play("removeWorker")(_.put("host", host))
  }

  private def fault(): Unit = between(0, 19) match {
    case n if n < 3 => endTask("fail", pick(running))(_ => ())
    case 3 => play("cancel")(_.put("job", between(0, run.jobs.waiters.size - 1)))
    case n if n < 12 && readers.nonEmpty =>
      val task = pick(readers)
      val input = pick(task.reads.inputs)
      fetchFail(task, if (oneIn(8)) input.copy(run = None) else input)
    case 12 => loseHost()
    case _ if dies && !oneIn(3) => play("die")(_.put("executor", pick(alive))); keepTwoExecutors()
    case _ => lose(pick(alive), pick(List("crash", "crash", "preempted", "worker")))
  }
}
