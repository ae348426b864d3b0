package org.apache.spark.scheduler

import scala.collection.mutable

import com.fasterxml.jackson.databind.JsonNode
import com.fasterxml.jackson.databind.node.{ArrayNode, ObjectNode}

import org.apache.spark.{Success => TaskSuccess}
import org.apache.spark.scheduler.Json._

/** Carries the harness's events to Spark, and reports what Spark did. src/report.ts describes the report. */
private[scheduler] class Bridge(setup: JsonNode) {
  val spark = new ScriptedSpark(setup, setup.path("live").asBoolean)
  import spark.{queues, scheduler, stages}

  private var reply = mapper.createObjectNode()
  private val jobs = new Jobs(spark, taskId => rows("results").add(taskId))
  private val executors = new Executors(spark)
  private val hashOrder =
    if (setup.path("watchesHashOrder").asBoolean) new WatchedHashOrder(spark, executors, reply.put(_, true)) else new HashOrder
  private val statusesSeen = mutable.Map[Int, Array[MapStatus]]()
  /** A migration changes a status in place. These are the executors last reported for such statuses, by task id. */
  private val placesSeen = mutable.LongMap[String]()
  private var anyMigrated = false
  queues.afterEvent = reportEffectsOf

  def handle(event: JsonNode): Unit = {
    def text(name: String) = event.get(name).asText
    def number(name: String) = event.get(name).asInt
    def task = spark.launches(event.get("task").asLong)
    text("op") match {
      case "offer" =>
        val offers = list(event.get("offers")).map(offer => offer.get(0).asText -> offer.get(1).asInt)
        for (launch <- hashOrder.offer(offers)(executors.offer(offers, event.path("allFree").asBoolean))) {
          addRef("launched", launch.ref).add(launch.id).add(launch.taskSet).add(launch.speculative)
            .add(offers.indexWhere(_._1 == launch.executor))
        }
      case "succeeded" => executors.succeed(task, event.path("checksum").asLong)
      case "failed" => executors.fail(task)
      case "killed" => executors.killed(task)
      case "fetchFailed" =>
        executors.fetchFail(task, number("mapStage"), Option(event.get("executor")).map(number("mapPartition") -> _.asText))
      case "lose" => hashOrder.loss(executors.lose(text("executor"), text("reason")).foreach(addRef("requeued", _)))
      case "add" => hashOrder.addition(executors.add(text("executor"), text("host")))
      case "decommission" => hashOrder.addition(executors.decommission(text("executor")))
      case "migrate" =>
        list(event.get("tasks")).foreach(id => executors.migrate(spark.launches(id.asLong), text("to")))
        anyMigrated = true
        reportOutputs("rollback")
      case "removeWorker" => scheduler.workerRemoved("worker", text("host"), "scripted")
      case "advance" => spark.clock.advance(event.get("ms").asLong)
      case "speculate" => hashOrder.speculation(spark.speculate())
      case "resubmit" => queues.fireTimer()
      case "hold" => queues.setPaused(text("queue"), event.get("held").asBoolean)
      case "submit" => stages.declare(event.get("stages")); jobs.submit(number("stage"), event.path("mapStageOnly").asBoolean)
      case "cancel" => jobs.cancel(number("job"))
      case "inspect" => reportStages()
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
    spark.takeKills().filterNot(executors.unsent).foreach(taskId => rows("killed").add(taskId))
    Told.take().foreach(name => rows("told").add(name))
    // Spark's own event loop tells of no event.
    if (queues.isInstanceOf[LiveQueues]) reportOutputs("fetchFailure")
    for ((job, error) <- jobs.newlyEnded()) {
      val row = rows("ended").addArray().add(job)
      error.foreach(failure => row.add(s"${failure.getMessage}"))
    }
    queues.crash.foreach(Bridge.describe(_, reply.putObject("crash")))
    if (jobs.allEnded) {
      val retained = reply.putObject("retained")
      spark.retained.foreach { case (what, count) => retained.put(what, count) }
    }
    if (reply.has("ended")) stages.sparkIds.foreach(id => rows("stageIds").addArray().add(id).add(stages.stageOf(id)))
    hashOrder.beforeReport()
    val full = reply.put("epoch", spark.tracker.getEpoch).put("timers", queues.timers).put("pending", executors.states.anyPending)
    reply = mapper.createObjectNode()
    full
  }

  private def reportEffectsOf(event: DAGSchedulerEvent): Unit = event match {
    case ended: CompletionEvent if ended.reason == TaskSuccess =>
      reportOutputs("rollback")
      val task = spark.launches(ended.taskInfo.taskId)
      if (task.isMapTask && !(stages.statuses(task.ref.stage)(task.ref.partition) eq ended.result.asInstanceOf[AnyRef])) {
        rows("outputs").addArray().add(task.id).add("bogus")
      }
    case _: CompletionEvent => reportOutputs("fetchFailure")
    case _: ExecutorLost => reportOutputs("executorLost")
    case _: WorkerRemoved => reportOutputs("hostLost")
    case _ => reportOutputs("rollback")
  }

  private def reportOutputs(causeOfLoss: String): Unit = for (stage <- stages.mapStages) {
    val now = stages.statuses(stage)
    val seen = statusesSeen.getOrElseUpdate(stage, new Array[MapStatus](stages.size(stage)))
    var partition = 0
    while (partition < now.length) {
      if (now(partition) ne seen(partition)) {
        if (now(partition) == null) rows("outputs").addArray().add(stages.writers.get(seen(partition)).id).add(causeOfLoss)
        else rows("outputs").addArray().add(stages.writers.get(now(partition)).id)
        if (seen(partition) != null) placesSeen -= stages.writers.get(seen(partition)).id
        seen(partition) = now(partition)
      }
      if (anyMigrated && now(partition) != null) reportPlaceOf(now(partition))
      partition += 1
    }
  }

  private def reportPlaceOf(status: MapStatus): Unit = {
    val (task, place) = (stages.writers.get(status), status.location.executorId)
    if (placesSeen.put(task.id, place).getOrElse(task.executor) != place) rows("outputs").addArray().add(task.id).add("moved").add(place)
  }

  /** What each layer believes about the stages that have not ended, which explains a hang. */
  private def reportStages(): Unit = {
    spark.dag.waitingStages.foreach(stage => rows("waiting").add(stages.stageOf(stage.id)))
    for (stage <- spark.dag.runningStages; manager <- scheduler.managers.filter(_.stageId == stage.id).lastOption) {
      val attempt = stages.attemptOf(manager.taskSet)
      val out = rows("running").addObject().put("stage", attempt.stage).put("attempt", attempt.number)
        .put("finishedCount", manager.tasksSuccessful).put("isZombie", manager.isZombie)
      val (awaited, tasks) = (out.putArray("awaited"), out.putArray("tasks"))
      (stage match {
        case map: ShuffleMapStage => map.pendingPartitions.toList.sorted
        case _ => stage.findMissingPartitions().toList
      }).foreach(partition => awaited.add(partition))
      for (index <- manager.tasks.indices) {
        tasks.addArray().add(manager.tasks(index).partitionId).add(executors.states.describe(manager, index))
      }
    }
  }

  private def rows(name: String): ArrayNode =
    if (reply.has(name)) reply.get(name).asInstanceOf[ArrayNode] else reply.putArray(name)
  private def addRef(name: String, ref: Ref): ArrayNode =
    rows(name).addArray().add(ref.stage).add(ref.attempt.number).add(ref.partition)
}

private[scheduler] object Bridge {
  def describe(error: Throwable, out: ObjectNode): Unit = {
    val frame = error.getStackTrace.find(_.getClassName.startsWith("org.apache.spark"))
    out.put("error", error.getClass.getSimpleName)
      .put("at", frame.fold("")(f => f.getClassName.split('.').last + "." + f.getMethodName))
      .put("message", Option(error.getMessage).fold("no message")(_.stripSuffix(".")))
  }
}
