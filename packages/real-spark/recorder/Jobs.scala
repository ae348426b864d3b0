package org.apache.spark.scheduler

import java.util.Properties

import scala.collection.mutable

import com.fasterxml.jackson.databind.JsonNode

import org.apache.spark._
import org.apache.spark.util.CallSite

private[scheduler] case class JobSpec(stage: Int, mapStageOnly: Boolean)

/** Submits a scenario's jobs, and keeps what each was given. */
private[scheduler] class Jobs(spark: ScriptedSpark) {
  import spark.{dag, stages}

  /** By job id. */
  val specs = mutable.ArrayBuffer[JobSpec]()
  /** By job id, for the jobs submitted so far. */
  val waiters = mutable.ArrayBuffer[JobWaiter[_]]()
  /** Each run whose output a job was given, with the job's id. */
  val accepted = mutable.ArrayBuffer[(Int, Launch)]()

  def declare(job: JsonNode): Unit = specs += JobSpec(job.get("stage").asInt, job.path("mapStageOnly").asBoolean)

  def submitNext(): Unit = {
    val job = waiters.size
    val JobSpec(last, mapStageOnly) = specs(job)
    // Left alone, Spark numbers sibling stages in identity-hash order, and their ids set their priority.
    for (id <- stages.ancestors(last) ++ List(last).filter(_ => mapStageOnly) if !isActive(id)) {
      stages.name(dag.createShuffleMapStage(stages.shuffle(id), job), id)
    }
    if (mapStageOnly) {
      val onEnd = (_: MapOutputStatistics) => { accepted ++= stages.outputs(last).flatten.map(job -> _); () }
      waiters += Reflect.call[JobWaiter[_]](dag, "submitMapStage", stages.shuffle(last), onEnd, Jobs.callSite, new Properties)
      spark.queues.settle()
    } else {
      val onResult = (_: Int, taskId: Long) => { accepted += job -> spark.launches(taskId); () }
      waiters += Reflect.call[JobWaiter[_]](dag, "submitJob",
        stages.rdd(last), Jobs.noWork, (0 until stages.size(last)).toList, Jobs.callSite, onResult, new Properties)
      spark.queues.settle()
      stages.name(dag.jobIdToActiveJob(job).finalStage, last)
    }
  }

  /** Spark crashes on a map-stage job for a stage that an active job already has. Adaptive execution submits none. */
  def canSubmitNext: Boolean = !specs(waiters.size).mapStageOnly || !isActive(specs(waiters.size).stage)

  def cancel(job: Int): Unit = Reflect.call[Unit](dag, "cancelJob", job, None)

  private val endedSeen = mutable.Set[Int]()
  /** The jobs that have ended since the last call. */
  def newlyEnded(): List[Int] = waiters.indices.toList.filter(job => hasEnded(job) && endedSeen.add(job))
  def runEnded: Boolean = spark.queues.crash.isDefined || specs.indices.forall(hasEnded)

  private def hasEnded(job: Int): Boolean = job < waiters.size && waiters(job).completionFuture.isCompleted
  private def isActive(mapStage: Int): Boolean = dag.shuffleIdToMapStage.contains(stages.shuffle(mapStage).shuffleId)
}

private[scheduler] object Jobs {
  val callSite = CallSite("scenario", "scenario")
  private val noWork = (_: TaskContext, _: Iterator[(Int, Int)]) => 0L
}
