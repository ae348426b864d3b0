package org.apache.spark.scheduler

import java.util.Properties

import scala.collection.mutable
import scala.util.Try

import org.apache.spark._
import org.apache.spark.util.CallSite

/** Submits a scenario's jobs, whose ids count up from 0. `onResult` gets the id of each task whose result a job is given. */
private[scheduler] class Jobs(spark: ScriptedSpark, onResult: Long => Any) {
  import spark.{dag, stages}

  private val waiters = mutable.ArrayBuffer[JobWaiter[_]]()
  private val endedSeen = mutable.Set[Int]()

  def submit(last: Int, mapStageOnly: Boolean): Unit = {
    val job = waiters.size
    // Left alone, Spark numbers sibling stages in identity-hash order, and their ids set their priority.
    for (id <- stages.ancestors(last) ++ List(last).filter(_ => mapStageOnly) if !isActive(id)) {
      stages.name(dag.createShuffleMapStage(stages.shuffle(id), job), id)
    }
    if (mapStageOnly) {
      val onEnd = (_: MapOutputStatistics) => ()
      waiters += Reflect.call[JobWaiter[_]](dag, "submitMapStage", stages.shuffle(last), onEnd, Jobs.callSite, new Properties)
    } else {
      val handler = (_: Int, taskId: Long) => { onResult(taskId); () }
      waiters += Reflect.call[JobWaiter[_]](dag, "submitJob",
        stages.rdd(last), Jobs.noWork, (0 until stages.size(last)).toList, Jobs.callSite, handler, new Properties)
      spark.queues.settle()
      dag.jobIdToActiveJob.get(job).foreach(active => stages.name(active.finalStage, last))
    }
  }

  def cancel(job: Int): Unit = Reflect.call[Unit](dag, "cancelJob", job, None)

  /** The jobs that have ended since the last call, each with its error if it failed. */
  def newlyEnded(): List[(Int, Option[Throwable])] = for {
    job <- waiters.indices.toList
    ending <- (waiters(job).completionFuture.value: Option[Try[Unit]]) if endedSeen.add(job)
  } yield job -> ending.failed.toOption

  def allEnded: Boolean = endedSeen.size == waiters.size

  private def isActive(mapStage: Int): Boolean = dag.shuffleIdToMapStage.contains(stages.shuffle(mapStage).shuffleId)
}

private[scheduler] object Jobs {
  val callSite = CallSite("scenario", "scenario")
  private val noWork = (_: TaskContext, _: Iterator[(Int, Int)]) => 0L
}
