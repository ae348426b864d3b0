package org.apache.spark.scheduler

import scala.collection.mutable

import com.fasterxml.jackson.databind.JsonNode
import com.fasterxml.jackson.databind.node.{ArrayNode, ObjectNode}

import org.apache.spark.scheduler.Notation._

/** Lets the simulator's harness drive Spark an event at a time. src/bridge.ts is the other end, and has the types. */
private[scheduler] class Bridge(setup: JsonNode) {
  val spark = new ScriptedSpark(setup, live = false)
  import spark.{queues, scheduler, stages}

  private val jobs = new Jobs(spark)
  private val executors = new Executors(spark, readsOf = _ => Reads.Nothing)
  private val outcome = new Outcome(spark, jobs)
  private var reply = mapper.createObjectNode()
  private val statusesSeen = mutable.Map[Int, Array[MapStatus]]()

  def handle(event: JsonNode): Unit = {
    def text(name: String) = event.get(name).asText
    def task = spark.launches(event.get("task").asLong)
    text("op") match {
      case "offer" => executors.offer(text("executor"), event.get("cores").asInt, event.path("allFree").asBoolean)
        .foreach(launch => addRef("launched", launch.ref).add(launch.id).add(launch.taskSet).add(launch.speculative))
      case "succeeded" => executors.succeed(task, event.path("checksum").asLong)
      case "failed" => executors.fail(task)
      case "killed" => executors.killed(task)
      case "fetchFailed" => executors.fetchFail(task, event.get("mapStage").asInt, blamedIn(event))
      case "lose" => executors.lose(text("executor"), text("reason")).foreach(addRef("requeued", _))
      case "add" => executors.add(text("executor"), text("host"))
      case "removeWorker" => executors.removeWorker(text("host"))
      case "advance" => spark.clock.advance(event.get("ms").asLong)
      case "speculate" => spark.speculate()
      case "resubmit" => queues.fireTimer()
      case "hold" => queues.setPaused(text("queue"), event.get("held").asBoolean)
      case "submit" => stages.declare(event.get("stages")); jobs.declare(event); jobs.submitNext()
      case "cancel" => jobs.cancel(event.get("job").asInt)
    }
    queues.settle()
  }

  /** What Spark has done since the last call. */
  def report(): ObjectNode = {
    for ((attempt, set) <- stages.newAttempts()) {
      val partitions = rows("submitted").addArray().add(attempt.stage).add(attempt.number).addArray()
      set.foreach(_.tasks.foreach(task => partitions.add(task.partitionId)))
      for (found <- set; partition <- scheduler.preFinished.getOrElse(found, Nil)) addRef("marked", Ref(attempt, partition))
    }
    spark.takeKills().foreach(launch => rows("killed").add(launch.id))
    stages.mapStages.foreach(reportOutputs)
    for ((job, launch) <- jobs.accepted if !jobs.specs(job).mapStageOnly) rows("results").add(launch.id)
    jobs.accepted.clear()
    jobs.newlyEnded().foreach(job => rows("ended").addArray().add(job).add(outcome.ofJob(job)))
    for (error <- queues.crash) {
      reply.replace("crash", outcome.crashed(error).put("message", Option(error.getMessage).fold("no message")(_.stripSuffix("."))))
    }
    if (jobs.runEnded) {
      val retained = reply.putObject("retained")
      spark.retained.foreach { case (what, count) => retained.put(what, count) }
    }
    val full = reply.put("epoch", spark.tracker.getEpoch).put("timers", queues.timers).put("pending", executors.states.anyPending)
    reply = mapper.createObjectNode()
    full
  }

  private def reportOutputs(stage: Int): Unit = {
    val now = stages.statuses(stage)
    val seen = statusesSeen.getOrElseUpdate(stage, new Array[MapStatus](stages.size(stage)))
    var partition = 0
    while (partition < now.length) {
      if (now(partition) ne seen(partition)) {
        if (now(partition) == null) rows("unregistered").add(stages.writers.get(seen(partition)).id)
        else rows("registered").add(stages.writers.get(now(partition)).id)
        seen(partition) = now(partition)
      }
      partition += 1
    }
  }

  private def rows(name: String): ArrayNode =
    if (reply.has(name)) reply.get(name).asInstanceOf[ArrayNode] else reply.putArray(name)
  private def addRef(name: String, ref: Ref): ArrayNode =
    rows(name).addArray().add(ref.stage).add(ref.attempt.number).add(ref.partition)
}
