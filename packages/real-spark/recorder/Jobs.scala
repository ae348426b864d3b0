package org.apache.spark.scheduler

import java.util.{IdentityHashMap, Properties}

import scala.collection.mutable

import com.fasterxml.jackson.databind.JsonNode

import org.apache.spark._
import org.apache.spark.rdd.{DeterministicLevel, RDD}
import org.apache.spark.scheduler.Notation._
import org.apache.spark.util.CallSite

/** A scenario's stages as RDDs, its jobs, and the translation of Spark's stage ids into the scenario's. */
private[scheduler] class Jobs(scenario: JsonNode, spark: ScriptedSpark) {
  import spark.dag

  private val stages = list(scenario.get("stages")).toVector
  val sizes: Vector[Int] = stages.map(_.get("partitions").asInt)
  val parents: Vector[List[Int]] = stages.map(s => list(s.path("parents")).map(_.asInt))
  val isRandom: Vector[Boolean] = stages.map(_.has("output"))
  private val specs = list(scenario.path("jobs"))
  /** By job id. */
  val finalStages: List[Int] = if (specs.isEmpty) List(stages.size - 1) else specs.map(_.get("stage").asInt)
  private val mapJobStages = specs.filter(_.path("mapStageOnly").asBoolean).map(_.get("stage").asInt)
  val mapStages: List[Int] = stages.indices.filter(id => mapJobStages.contains(id) || !finalStages.contains(id)).toList

  private val shuffles = mutable.Map[Int, ShuffleDependency[Int, Int, Int]]()
  private val rdds = stages.indices.map { id =>
    val declared = stages(id).path("output").asText == "indeterminate"
    val rdd = new StageRDD(spark.context, sizes(id), parents(id).map(shuffles), preferences(stages(id)), declared)
    if (mapStages.contains(id)) shuffles(id) = Release.shuffleOf(rdd, spark.checksumRetry)
    rdd
  }

  /** By job id, for the jobs submitted so far. */
  val waiters = mutable.ArrayBuffer[JobWaiter[_]]()
  /** By job id: the runs whose output the job was given. */
  val accepted: List[mutable.Buffer[Launch]] = finalStages.map(_ => mutable.Buffer[Launch]())
  /** By task id. */
  val launches = mutable.LongMap[Launch]()
  val writers = new IdentityHashMap[MapStatus, Launch]()
  /** The first attempt of each stage that Spark has created, by Spark's id. */
  private val firstAttempts = mutable.Map[Int, Attempt]()
  private val created = mutable.ArrayBuffer[Stage]()

  def submitNext(): Unit = {
    val job = waiters.size
    val last = finalStages(job)
    val mapStageOnly = mapStages.contains(last)
    // Left alone, Spark numbers sibling stages in identity-hash order, and their ids set their priority.
    for (id <- ancestors(last) ++ List(last).filter(_ => mapStageOnly)) {
      if (!dag.shuffleIdToMapStage.contains(shuffleId(id))) name(dag.createShuffleMapStage(shuffles(id), job), id)
    }
    if (mapStageOnly) {
      val onEnd = (_: MapOutputStatistics) => { accepted(job) ++= outputs(last).flatten; () }
      waiters += Reflect.call[JobWaiter[_]](dag, "submitMapStage", shuffles(last), onEnd, Jobs.callSite, new Properties)
      spark.queues.settle()
    } else {
      val onResult = (_: Int, taskId: Long) => { accepted(job) += launches(taskId); () }
      waiters += Reflect.call[JobWaiter[_]](dag, "submitJob",
        rdds(last), Jobs.noWork, (0 until sizes(last)).toList, Jobs.callSite, onResult, new Properties)
      spark.queues.settle()
      name(dag.jobIdToActiveJob(job).finalStage, last)
    }
  }

  /** Spark crashes on a map-stage job for a stage that an active job already has. Adaptive execution submits none. */
  def canSubmitNext: Boolean = {
    val last = finalStages(waiters.size)
    !mapStages.contains(last) || !dag.shuffleIdToMapStage.contains(shuffleId(last))
  }

  def cancel(job: Int): Unit = Reflect.call[Unit](dag, "cancelJob", job, None)
  def ended: Set[Int] = waiters.indices.filter(job => waiters(job).completionFuture.isCompleted).toSet
  def runEnded: Boolean =
    spark.queues.crash.isDefined || waiters.size == finalStages.size && waiters.forall(_.completionFuture.isCompleted)

  def shuffleId(stage: Int): Int = shuffles(stage).shuffleId
  def stageOf(sparkId: Int): Int = firstAttempts(sparkId).stage
  def attemptOf(set: TaskSet): Attempt = attempt(set.stageId, set.stageAttemptId)
  def refOf(set: TaskSet, index: Int): Ref = Ref(attemptOf(set), set.tasks(index).partitionId)

  /** Every attempt so far, with those that had nothing to run and so no task set. */
  def attempts: List[Attempt] = created.toList.flatMap(s => attemptIds(s).map(attempt(s.id, _)))

  /** The run whose output is registered for each partition, if any. */
  def outputs(stage: Int): List[Option[Launch]] = spark.tracker.shuffleStatuses.get(shuffleId(stage)).toList
    .flatMap(status => Reflect.get[Array[MapStatus]](status, "mapStatuses").toList)
    .map(status => Option(writers.get(status)))

  def readsOf(stage: Int): Reads = new Reads(for {
    parent <- parents(stage).sorted
    (run, partition) <- outputs(parent).zipWithIndex
  } yield Input(parent, partition, run))

  private def attemptIds(stage: Stage): Range = firstId(stage.id) until Reflect.get[Integer](stage, "nextAttemptId").intValue
  private def attempt(sparkId: Int, id: Int) =
    Attempt(stageOf(sparkId), firstAttempts(sparkId).number + id - firstId(sparkId))

  /** From 3.5, Spark passes over id 0 when a later job finds a stage's outputs complete. It makes no attempt with that id. */
  private def firstId(sparkId: Int): Int = {
    def ranAsZero = spark.scheduler.received.exists(set => set.stageId == sparkId && set.stageAttemptId == 0)
    if (Release.skippedStageStartsAtOne && firstAttempts(sparkId).number > 0 && !ranAsZero) 1 else 0
  }

  /** A stage that a later job creates again goes on from the attempt at which it stopped. */
  private def name(stage: Stage, id: Int): Unit = {
    firstAttempts(stage.id) = Attempt(id, created.filter(s => stageOf(s.id) == id).map(attemptIds(_).size).sum)
    created += stage
  }

  /** In ascending order. Parents have lower ids than their children. */
  private def ancestors(stage: Int): List[Int] =
    (stage to 0 by -1).foldLeft(parents(stage).toSet) { (found, id) =>
      if (found(id)) found ++ parents(id) else found
    }.toList.sorted

  private def preferences(stage: JsonNode): Map[Int, List[String]] = fields(stage.path("prefs")).map {
    case (partition, locations) => partition.toInt -> list(locations).map { at =>
      val host = at.get("host").asText
      (if (at.has("executor")) TaskLocation(host, at.get("executor").asText) else TaskLocation(host)).toString
    }
  }.toMap
}

private[scheduler] object Jobs {
  val callSite = CallSite("scenario", "scenario")
  private val noWork = (_: TaskContext, _: Iterator[(Int, Int)]) => 0L
}

private[scheduler] case class Slice(index: Int) extends Partition

/** One stage of a scenario. Nothing is ever computed. */
private[scheduler] class StageRDD(
    context: SparkContext, size: Int, inputs: List[Dependency[_]], prefs: Map[Int, List[String]], indeterminate: Boolean)
  extends RDD[(Int, Int)](context, inputs) {
  def compute(p: Partition, c: TaskContext): Iterator[(Int, Int)] = Iterator.empty
  override def getPartitions: Array[Partition] = Array.tabulate[Partition](size)(i => Slice(i))
  override def getPreferredLocations(p: Partition): List[String] = prefs.getOrElse(p.index, Nil)
  /** RDD's own rule makes every stage below an indeterminate one indeterminate too. */
  override protected def getOutputDeterministicLevel: DeterministicLevel.Value =
    if (indeterminate) DeterministicLevel.INDETERMINATE else super.getOutputDeterministicLevel
}
