package org.apache.spark.scheduler

import scala.util.{Failure, Success}

import com.fasterxml.jackson.databind.node.ObjectNode

import org.apache.spark.scheduler.Notation._

/** Reads how a run ended from Spark's state and its error messages. */
private[scheduler] class Outcome(spark: ScriptedSpark, jobs: Jobs) {
  import Outcome._
  import spark.stages

  def ofJob(job: Int): ObjectNode = jobs.waiters.lift(job).flatMap(_.completionFuture.value) match {
    case None => kind("unfinished")
    case Some(Success(_)) => kind("succeeded")
    case Some(Failure(error)) => failed(error.getMessage)
  }

  def ofJobs: List[ObjectNode] = jobs.specs.indices.toList.map(ofJob)

  def ofRun: ObjectNode = spark.queues.crash match {
    case Some(error) => crashed(error)
    case None if !jobs.runEnded => hung
    case None => ofJobs.find(_.get("kind").asText != "succeeded").getOrElse(ofJobs.head)
  }

  /** Whether a job succeeded on two runs of one random partition. */
  def mixed: Boolean = stages.anyIsRandom && jobs.accepted.groupBy(_._1).exists { case (job, runs) =>
    ofJob(job).get("kind").asText == "succeeded" && Reads.mix(runs.toList.map(_._2))
  }

  private def kind(name: String) = mapper.createObjectNode().put("kind", name)

  private def failed(message: String): ObjectNode = {
    def aborted(reason: String, stage: String) = kind("aborted").put("reason", reason).put("stage", stages.stageOf(stage.toInt))
    message match {
      case TaskLimit(stage, limit) => aborted("taskFailures", stage).put("limit", limit.toInt)
      case StageLimit(stage, limit) => aborted("stageAttempts", stage).put("limit", limit.toInt)
      case NoRollback(stage) => aborted("indeterminate", stage)
      case Cancelled() => kind("cancelled")
      case other => kind("aborted").put("reason", "other").put("message", other.takeWhile(_ != '\n'))
    }
  }

  def crashed(error: Throwable): ObjectNode = {
    val frame = error.getStackTrace.find(_.getClassName.startsWith("org.apache.spark"))
    val where = frame.map(f => f.getClassName.split('.').last + "." + f.getMethodName).getOrElse("")
    kind("crashed").put("error", error.getClass.getSimpleName).put("at", where)
  }

  private def hung: ObjectNode = {
    val out = kind("hung")
    val (stranded, progress, waiting) = (out.putArray("stranded"), out.putArray("progress"), out.putArray("waiting"))
    spark.dag.runningStages.toList.sortBy(stage => stages.stageOf(stage.id)).foreach { stage =>
      val awaited = stage match {
        case map: ShuffleMapStage => map.pendingPartitions.toList.sorted
        case _ => stage.findMissingPartitions().toList
      }
      for (manager <- spark.scheduler.managers.filter(_.stageId == stage.id).lastOption) {
        val attempt = stages.attemptOf(manager.taskSet)
        stranded.add(s"$attempt:" + formatRanges(awaited))
        progress.add(s"$attempt:${manager.tasksSuccessful}/${manager.numTasks}")
      }
    }
    spark.dag.waitingStages.toList.map(stage => stages.stageOf(stage.id)).sorted.foreach(id => waiting.add(id))
    out
  }
}

private[scheduler] object Outcome {
  private val TaskLimit = """(?s).*Task \d+ in stage (\d+)\.\d+ failed (\d+) times.*""".r
  private val StageLimit = """(?s).*Stage (\d+) \([^)]*\) has failed the maximum allowable number of times: (\d+).*""".r
  private val NoRollback = """(?s).*(?:cannot rollback the|old attempt succeeded, aborting the stage) \w+Stage (\d+).*""".r
  private val Cancelled = """(?s).*Job \d+ cancelled.*""".r
}
