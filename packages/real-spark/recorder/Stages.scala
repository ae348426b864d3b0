package org.apache.spark.scheduler

import java.util.IdentityHashMap

import scala.collection.mutable

import com.fasterxml.jackson.databind.JsonNode

import org.apache.spark._
import org.apache.spark.rdd.{DeterministicLevel, RDD}
import org.apache.spark.scheduler.Json._

/** A stage attempt and a task, in the scenario's numbers. */
private[scheduler] case class Attempt(stage: Int, number: Int)
private[scheduler] case class Ref(attempt: Attempt, partition: Int) {
  def stage: Int = attempt.stage
}

/** A scenario's stages as RDDs, and the translation of Spark's stage ids into the scenario's. */
private[scheduler] class Stages(spark: ScriptedSpark) {
  private val specs = mutable.Map[Int, JsonNode]()
  private val rdds = mutable.Map[Int, StageRDD]()
  private val shuffles = mutable.Map[Int, ShuffleDependency[Int, Int, Int]]()
  /** The first attempt of each stage that Spark has created, by Spark's id. */
  private val firstAttempts = mutable.Map[Int, Attempt]()
  private val created = mutable.ArrayBuffer[Stage]()
  val writers = new IdentityHashMap[MapStatus, Launch]()

  def declare(stages: JsonNode): Unit = list(stages).foreach(stage => specs.getOrElseUpdate(stage.get("id").asInt, stage))

  def size(id: Int): Int = specs(id).get("partitions").asInt
  def isBarrier(id: Int): Boolean = specs(id).path("barrier").asBoolean
  def anyBarrier: Boolean = specs.keys.exists(isBarrier)
  def parents(id: Int): List[Int] = list(specs(id).path("parents")).map(_.asInt)

  def rdd(id: Int): StageRDD = rdds.getOrElse(id, {
    val declared = specs(id).path("indeterminate").asBoolean
    rdds(id) = new StageRDD(spark.context, size(id), parents(id).map(shuffle), preferences(specs(id)), declared, isBarrier(id))
    rdds(id)
  })

  def shuffle(id: Int): ShuffleDependency[Int, Int, Int] = shuffles.getOrElse(id, {
    val made = Release.shuffleOf(rdd(id), spark.checksumRetry)
    shuffles(id) = made
    made
  })

  /** Those that a job has needed so far. */
  def mapStages: Iterable[Int] = shuffles.keys

  /** In ascending order. Parents have lower ids than their children. */
  def ancestors(stage: Int): List[Int] =
    (stage to 0 by -1).foldLeft(parents(stage).toSet) { (found, id) =>
      if (found(id)) found ++ parents(id) else found
    }.toList.sorted

  /** Spark's own array, which is empty until the shuffle is registered. */
  def statuses(stage: Int): Array[MapStatus] = spark.tracker.shuffleStatuses.get(shuffle(stage).shuffleId) match {
    case Some(status) => Reflect.get[Array[MapStatus]](status, "mapStatuses")
    case None => Array.empty[MapStatus]
  }

  /** A stage that a later job creates again goes on from the attempt at which it stopped. */
  def name(stage: Stage, id: Int): Unit = {
    firstAttempts(stage.id) = Attempt(id, created.filter(s => stageOf(s.id) == id).map(attemptIds(_).size).sum)
    created += stage
  }

  def sparkIds: Iterable[Int] = firstAttempts.keys
  def stageOf(sparkId: Int): Int = firstAttempts(sparkId).stage
  def attemptOf(set: TaskSet): Attempt = attempt(set.stageId, set.stageAttemptId)
  def refOf(set: TaskSet, index: Int): Ref = Ref(attemptOf(set), set.tasks(index).partitionId)

  /** By Spark's id: the number that each stage's next attempt had at the last look. */
  private val nextIdsSeen = mutable.Map[Int, Int]().withDefaultValue(0)
  private val madeAttemptZero = mutable.Set[Int]()

  /** The attempts made since the last call, each with its task set unless it had nothing to run. */
  def newAttempts(): List[(Attempt, Option[TaskSet])] =
    created.filter(stage => nextId(stage) > nextIdsSeen(stage.id)).toList.flatMap { stage =>
      // Until an attempt is made, a stage's info has no metrics.
      if (stage.latestInfo.attemptNumber() == 0 && stage.latestInfo.taskMetrics != null) madeAttemptZero += stage.id
      val fresh = attemptIds(stage).filter(_ >= nextIdsSeen(stage.id)).toList
      nextIdsSeen(stage.id) = nextId(stage)
      fresh.map(id => attempt(stage.id, id) -> taskSet(stage.id, id))
    }.sortBy { case (attempt, _) => (attempt.stage, attempt.number) }

  private def taskSet(sparkId: Int, id: Int): Option[TaskSet] =
    spark.scheduler.received.find(set => set.stageId == sparkId && set.stageAttemptId == id)
  private def nextId(stage: Stage): Int = Reflect.get[Integer](stage, "nextAttemptId").intValue
  private def attemptIds(stage: Stage): Range = firstId(stage.id) until nextId(stage)
  private def attempt(sparkId: Int, id: Int) =
    Attempt(stageOf(sparkId), firstAttempts(sparkId).number + id - firstId(sparkId))

  /** From 3.5, Spark passes over id 0 when a later job finds a stage's outputs complete. It makes no attempt with that id. */
  private def firstId(sparkId: Int): Int = {
    def skipped = firstAttempts(sparkId).number > 0 && !madeAttemptZero(sparkId) && taskSet(sparkId, 0).isEmpty
    if (Release.skippedStageStartsAtOne && skipped) 1 else 0
  }

  private def preferences(stage: JsonNode): Map[Int, List[String]] = fields(stage.path("prefs")).map {
    case (partition, locations) => partition.toInt -> list(locations).map { at =>
      val host = at.get("host").asText
      (if (at.has("executor")) TaskLocation(host, at.get("executor").asText) else TaskLocation(host)).toString
    }
  }.toMap
}

private[scheduler] case class Slice(index: Int) extends Partition

/** One stage of a scenario. Nothing is ever computed. */
private[scheduler] class StageRDD(
    context: SparkContext, size: Int, inputs: List[Dependency[_]], prefs: Map[Int, List[String]], indeterminate: Boolean,
    barrier: Boolean)
  extends RDD[(Int, Int)](context, inputs) {
  def compute(p: Partition, c: TaskContext): Iterator[(Int, Int)] = Iterator.empty
  override def getPartitions: Array[Partition] = Array.tabulate[Partition](size)(i => Slice(i))
  override def getPreferredLocations(p: Partition): List[String] = prefs.getOrElse(p.index, Nil)
  @transient override protected lazy val isBarrier_ : Boolean = barrier
  /** RDD's own rule makes every stage below an indeterminate one indeterminate too. */
  override protected def getOutputDeterministicLevel: DeterministicLevel.Value =
    if (indeterminate) DeterministicLevel.INDETERMINATE else super.getOutputDeterministicLevel
}
