package org.apache.spark.scheduler

import scala.collection.mutable

import com.fasterxml.jackson.databind.JsonNode
import com.fasterxml.jackson.databind.node.ObjectNode

import org.apache.spark.SPARK_VERSION
import org.apache.spark.scheduler.Notation._

/** Plays one scenario, a step at a time. The format is specified in docs/scenarios.md. */
private[scheduler] class Run private (scenario: JsonNode, val spark: ScriptedSpark) {
  val queues: Queues = spark.queues
  val jobs = new Jobs(scenario, spark)
  private val journal = new Journal(spark, jobs, scenario.has("jobs"))
  val executors = new Executors(spark, jobs, journal)

  list(scenario.get("executors")).foreach(e => executors.add(e.get("id").asText, e.get("host").asText))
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
      case "offer" => executors.offer(text("executor"), step.get("cores").asInt, step.path("allFree").asBoolean)
      case "succeed" => endEach(executors.succeed)
      case "fail" => endEach(executors.fail)
      case "killed" => endEach(executors.killed, executors.askedToStop)
      case "fetchFail" =>
        val blamed = if (step.has("executor")) Some(step.get("mapPartition").asInt -> text("executor")) else None
        endEach(executors.fetchFail(_, step.get("mapStage").asInt, blamed))
      case "die" => executors.die(text("executor"))
      case "lose" => executors.lose(text("executor"), step.path("reason").asText("crash"))
      case "add" => executors.add(text("executor"), text("host"))
      case "removeWorker" => executors.removeWorker(text("host"))
      case "advance" => executors.hashOrder.watchSpeculation(spark.advance(step.get("ms").asLong))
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
    val drain = new Drain(spark, jobs, executors)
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
      if (queues.crash.isEmpty && retained.nonEmpty) { val array = out.putArray("retained"); retained.foreach(array.add(_: String)) }
    }
    out
  }

  /** What the schedulers still hold, once every job and every task has ended. */
  private def retained: List[String] = List(
    "taskSets" -> Reflect.get[mutable.Map[_, _]](spark.scheduler, "taskSetsByStageIdAndAttempt").size,
    "stages" -> spark.dag.stageIdToStage.size,
    "jobs" -> spark.dag.jobIdToActiveJob.size).filter(_._2 > 0).map(_._1)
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
