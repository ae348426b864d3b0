package org.apache.spark.scheduler

import com.fasterxml.jackson.databind.JsonNode
import com.fasterxml.jackson.databind.node.ObjectNode

import org.apache.spark.SPARK_VERSION
import org.apache.spark.scheduler.Notation._

/** Plays one scenario, a step at a time. The format is specified in docs/scenarios.md. */
private[scheduler] class Run private (scenario: JsonNode, spark: ScriptedSpark) {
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
    def tasks = parseTasks(text("tasks"))
    text("op") match {
      case "offer" => executors.offer(text("executor"), step.get("cores").asInt)
      case "succeed" => tasks.foreach(executors.succeed)
      case "fail" => tasks.foreach(executors.fail)
      case "fetchFail" =>
        val blamed = if (step.has("executor")) Some(step.get("mapPartition").asInt -> text("executor")) else None
        tasks.foreach(executors.fetchFail(_, step.get("mapStage").asInt, blamed))
      case "lose" => executors.lose(text("executor"), step.path("reason").asText("crash"))
      case "add" => executors.add(text("executor"), text("host"))
      case "removeWorker" => spark.scheduler.workerRemoved("worker", text("host"), "scripted")
      case "resubmit" => queues.fireTimers(); journal.timersFired()
      case "pause" => queues.setPaused(text("queue"), true)
      case "resume" => queues.setPaused(text("queue"), false)
      case "submit" => jobs.submitNext()
      case "cancel" => jobs.cancel(step.path("job").asInt(0))
    }
    queues.settle()
    records.add(journal.record())
  }

  private def drain(): ObjectNode = {
    Seq("results", "dag").foreach { queue => queues.setPaused(queue, false); queues.settle() }
    var moving = true
    while (moving && !jobs.runEnded) {
      queues.fireTimers()
      queues.settle()
      require(executors.alive.nonEmpty, "no executor is left to drain on")
      executors.alive.foreach(executor => if (!jobs.runEnded) executors.offer(executor, 10000))
      val running = executors.running
      moving = running.nonEmpty
      running.foreach(executors.succeed)
    }
    journal.record(isDrain = true)
  }

  private def finish(): ObjectNode = {
    val out = mapper.createObjectNode().put("name", scenario.get("name").asText).put("spark", SPARK_VERSION)
    out.replace("start", start)
    out.replace("steps", records)
    out.replace("drain", if (jobs.runEnded) mapper.createObjectNode() else drain())
    val outcome = new Outcome(spark, jobs)
    out.replace("outcome", outcome.ofRun)
    if (scenario.has("jobs")) { val array = out.putArray("jobs"); outcome.ofJobs.foreach(job => array.add(job)) }
    out
  }
}

private[scheduler] object Run {
  /** Starts Spark, lets `script` take its steps, drains what is left and returns the result. */
  def record(scenario: JsonNode, live: Boolean)(script: Run => Unit): ObjectNode = {
    val spark = new ScriptedSpark(scenario, live)
    try {
      val run = new Run(scenario, spark)
      script(run)
      run.finish()
    } finally spark.context.stop()
  }
}
