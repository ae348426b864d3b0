package org.apache.spark.scheduler

import com.fasterxml.jackson.databind.JsonNode
import com.fasterxml.jackson.databind.node.ObjectNode

import org.apache.spark.SPARK_VERSION
import org.apache.spark.scheduler.Notation._

/** Plays one scenario, a step at a time. The format is specified in docs/scenarios.md. */
private[scheduler] class Run private (scenario: JsonNode, val spark: ScriptedSpark) {
  val queues: Queues = spark.queues
  val jobs = new Jobs(spark)
  val executors = new Executors(spark, spark.stages.readsOf)
  val journal = new Journal(spark, jobs, executors, scenario.has("jobs"))

  spark.stages.declare(scenario.get("stages"))
  if (scenario.has("jobs")) list(scenario.get("jobs")).foreach(jobs.declare)
  else jobs.specs += JobSpec(scenario.get("stages").size - 1, mapStageOnly = false)
  list(scenario.get("executors")).foreach(e => journal.add(e.get("id").asText, e.get("host").asText))
  jobs.submitNext()
  private val start = journal.record()
  private val records = mapper.createArrayNode()

  def step(step: JsonNode): Unit = if (!jobs.runEnded) {
    def text(name: String) = step.get(name).asText
    def endEach(end: Launch => Unit, able: Launch => Boolean = _ => true): Unit =
      for (ref <- parseTasks(text("tasks")) if !jobs.runEnded) {
        executors.find(ref, Option(step.get("on")).map(_.asText)).filter(able) match {
          case Some(task) => end(task)
          case None => journal.skipped += ref
        }
      }
    text("op") match {
      case "offer" => journal.offer(text("executor"), step.get("cores").asInt, step.path("allFree").asBoolean)
      case "succeed" => endEach(executors.succeed(_))
      case "fail" => endEach(executors.fail)
      case "killed" => endEach(executors.killed, _.askedToStop)
      case "fetchFail" => endEach(executors.fetchFail(_, step.get("mapStage").asInt, blamedIn(step)))
      case "die" => executors.die(text("executor"))
      case "lose" => journal.lose(text("executor"), step.path("reason").asText("crash"))
      case "add" => journal.add(text("executor"), text("host"))
      case "removeWorker" => executors.removeWorker(text("host"))
      case "advance" =>
        spark.clock.advance(step.get("ms").asLong)
        if (spark.speculates) journal.hashOrder.watchSpeculation(spark.speculate())
      case "resubmit" => queues.fireTimers(); journal.timersFired()
      case "pause" => queues.setPaused(text("queue"), true)
      case "resume" => queues.setPaused(text("queue"), false)
      case "submit" => jobs.submitNext()
      case "cancel" => jobs.cancel(step.path("job").asInt(0))
    }
    queues.settle()
    records.add(journal.record())
  }

  private def finish(): ObjectNode = {
    val out = mapper.createObjectNode().put("name", scenario.get("name").asText).put("spark", SPARK_VERSION)
    val drain = new Drain(spark, jobs, executors, journal)
    val needsDrain = !jobs.runEnded
    val endless = needsDrain && !drain.until(jobs.runEnded)
    require(jobs.runEnded || executors.registered.nonEmpty, "no executor is left to drain on")
    out.replace("start", start)
    out.replace("steps", records)
    out.replace("drain", if (needsDrain) journal.record(isDrain = true) else mapper.createObjectNode())
    val outcome = new Outcome(spark, jobs)
    out.replace("outcome", outcome.ofRun)
    if (scenario.has("jobs")) { val array = out.putArray("jobs"); outcome.ofJobs.foreach(job => array.add(job)) }
    if (outcome.mixed) out.put("mixed", true)
    if (endless) out.put("endless", true)
    if (jobs.runEnded && queues.crash.isEmpty && executors.registered.exists(!executors.dead(_))) {
      drain.until(queues.crash.isDefined)
      val retained = spark.retained.filter(_._2 > 0).map(_._1)
      if (queues.crash.isEmpty && retained.nonEmpty) { val array = out.putArray("retained"); retained.foreach(array.add(_: String)) }
    }
    out
  }
}

private[scheduler] object Run {
  /** Starts the schedulers, lets `script` take its steps, drains what is left and returns the result. */
  def record(scenario: JsonNode, live: Boolean)(script: Run => Unit): ObjectNode = {
    val spark = new ScriptedSpark(scenario, live)
    try {
      val run = new Run(scenario, spark)
      script(run)
      run.finish()
    } finally spark.close()
  }
}
