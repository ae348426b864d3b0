package org.apache.spark.scheduler

import scala.collection.mutable

import com.fasterxml.jackson.databind.node.ObjectNode

/** Draws on the whole format: jobs that share stages, cancellation, locality, every loss, low limits and pauses. */
private[scheduler] class WideTrace(seed: Int, faults: Range) extends Trace("wide", seed) {
  private val hosts = List.tabulate(between(2, 4))(i => s"127.0.0.${11 + i}")
  private val paused = mutable.LinkedHashSet[String]()
  private val pauses = oneIn(2)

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
    if (laterJobs.nonEmpty) {
      val jobs = scenario.putArray("jobs")
      (0 to laterJobs.size).foreach(id => jobs.addObject().put("id", id).put("stage", mapStages.size + id))
    }
    if (oneIn(2)) stages.foreach(addPreferences)
    if (oneIn(2)) {
      val racks = scenario.putObject("racks")
      hosts.foreach(host => if (!oneIn(5)) racks.put(host, pick(List("a", "a", "b"))))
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
    def dueTimes(count: Int) = List.fill(count)(between(0, run.jobs.sizes.sum - 1)).sorted
    var faultsDue = dueTimes(between(faults.head, faults.last))
    var jobsDue = dueTimes(run.jobs.resultStages.size - 1).map(_ * 2 / 3)
    def submit(): Unit = {
      jobsDue = jobsDue.tail
      play("submit")(_.put("job", run.jobs.waiters.size))
    }
    keepChoosing {
      val progress = choice(launchable > 0, 6)(offer()) ++
        choice(running.nonEmpty, 6)(finishOne()) ++
        choice(run.queues.timers > 0, 4)(play("resubmit")(_ => ())) ++
        choice(paused.nonEmpty, 2)(resume(pick(paused.toList)))
      val jobIsDue = jobsDue.headOption.exists(_ <= successes || progress.isEmpty)
      progress ++
        choice(jobIsDue && !paused("dag"), 6)(submit()) ++
        choice(pauses && paused.size < 2 && running.nonEmpty, 1)(pause()) ++
        choice(running.nonEmpty && faultsDue.headOption.exists(_ <= successes), 8) { faultsDue = faultsDue.tail; fault() }
    }
    // The format wants a submit for every job, even in a script that was cut short or ended in a crash.
    if (jobsDue.nonEmpty && paused("dag")) resume("dag")
    while (jobsDue.nonEmpty && !run.jobs.runEnded) submit()
    if (run.jobs.waiters.size < run.jobs.resultStages.size) write("resume").put("queue", "dag")
    (run.jobs.waiters.size until run.jobs.resultStages.size).foreach(job => write("submit").put("job", job))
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
    case n if n < 3 => endTask("fail", pick(running))
    case 3 => play("cancel")(_.put("job", between(0, run.jobs.waiters.size - 1)))
    case n if n < 12 && readers.nonEmpty =>
      val ref = pick(readers)
      val input = pick(inputs(ref))
      fetchFail(ref, if (oneIn(8)) input.copy(executor = None) else input)
    case 12 => loseHost()
    case _ => lose(pick(alive), pick(List("crash", "crash", "preempted", "worker")))
  }
}
