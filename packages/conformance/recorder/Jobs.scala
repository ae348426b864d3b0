package org.apache.spark.scheduler

import java.util.Properties

import scala.collection.mutable

import com.fasterxml.jackson.databind.JsonNode

import org.apache.spark._
import org.apache.spark.rdd.RDD
import org.apache.spark.scheduler.Notation._
import org.apache.spark.util.CallSite

/** A scenario's stages as RDDs, its jobs, and the translation of Spark's stage ids into the scenario's. */
private[scheduler] class Jobs(scenario: JsonNode, spark: ScriptedSpark) {
  import spark.dag

  private val stages = list(scenario.get("stages")).toVector
  val sizes: Vector[Int] = stages.map(_.get("partitions").asInt)
  val parents: Vector[List[Int]] = stages.map(s => list(s.path("parents")).map(_.asInt))
  val resultStages: List[Int] =
    if (scenario.has("jobs")) list(scenario.get("jobs")).map(_.get("stage").asInt) else List(stages.size - 1)
  val mapStages: List[Int] = stages.indices.filterNot(resultStages.contains).toList

  private val shuffles = mutable.Map[Int, ShuffleDependency[Int, Int, Int]]()
  private val rdds = stages.indices.map { id =>
    val rdd = new StageRDD(spark.context, sizes(id), parents(id).map(shuffles), preferences(stages(id)))
    // The scheduler never looks at the number of reducers.
    if (!resultStages.contains(id)) shuffles(id) = new ShuffleDependency[Int, Int, Int](rdd, new HashPartitioner(1))
    rdd
  }

  /** By job id, for the jobs submitted so far. */
  val waiters = mutable.ArrayBuffer[JobWaiter[Int]]()
  /** The first attempt of each stage that Spark has created, by Spark's id. */
  private val firstAttempts = mutable.Map[Int, Attempt]()
  private val created = mutable.ArrayBuffer[Stage]()

  def submitNext(): Unit = {
    val result = resultStages(waiters.size)
    // Left alone, Spark numbers sibling stages in identity-hash order, and their ids set their priority.
    for (id <- ancestors(result) if !dag.shuffleIdToMapStage.contains(shuffleId(id))) {
      name(dag.createShuffleMapStage(shuffles(id), waiters.size), id)
    }
    waiters += dag.submitJob[(Int, Int), Int](rdds(result), NoWork, (0 until sizes(result)).toList,
      CallSite("scenario", "scenario"), (_: Int, _: Int) => (), new Properties)
    spark.queues.settle()
    name(dag.jobIdToActiveJob(waiters.last.jobId).finalStage, result)
  }

  def cancel(job: Int): Unit = dag.cancelJob(waiters(job).jobId, None)
  def ended: Set[Int] = waiters.indices.filter(job => waiters(job).completionFuture.isCompleted).toSet
  def runEnded: Boolean = ended.size == resultStages.size || spark.queues.crash.isDefined

  def shuffleId(stage: Int): Int = shuffles(stage).shuffleId
  def stageOf(sparkId: Int): Int = firstAttempts(sparkId).stage
  def attemptOf(set: TaskSet): Attempt = attempt(set.stageId, set.stageAttemptId)
  def refOf(set: TaskSet, index: Int): Ref = Ref(attemptOf(set), set.tasks(index).partitionId)

  /** Every attempt so far, with those that had nothing to run and so no task set. */
  def attempts: List[Attempt] = created.toList.flatMap(s => attemptIds(s).map(attempt(s.id, _)))

  /** The executor on which each partition's output is registered, if any. */
  def outputs(stage: Int): List[Option[String]] = spark.tracker.shuffleStatuses.get(shuffleId(stage)).toList
    .flatMap(status => Reflect.get[Array[MapStatus]](status, "mapStatuses").toList)
    .map(status => Option(status).map(_.location.executorId))

  private def attemptIds(stage: Stage): Range = firstId(stage.id) until Reflect.get[Integer](stage, "nextAttemptId").intValue
  private def attempt(sparkId: Int, id: Int) =
    Attempt(stageOf(sparkId), firstAttempts(sparkId).number + id - firstId(sparkId))

  /** Spark 4 passes over id 0 when a later job finds a stage's outputs complete. It makes no attempt with that id. */
  private def firstId(sparkId: Int): Int = {
    def ranAsZero = spark.scheduler.received.exists(set => set.stageId == sparkId && set.stageAttemptId == 0)
    if (Shim.skippedStageStartsAtOne && firstAttempts(sparkId).number > 0 && !ranAsZero) 1 else 0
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

private[scheduler] case class Slice(index: Int) extends Partition

/** One stage of a scenario. Nothing is ever computed. */
private[scheduler] class StageRDD(
    context: SparkContext, size: Int, inputs: List[Dependency[_]], prefs: Map[Int, List[String]])
  extends RDD[(Int, Int)](context, inputs) {
  def compute(p: Partition, c: TaskContext): Iterator[(Int, Int)] = Iterator.empty
  override def getPartitions: Array[Partition] = Array.tabulate[Partition](size)(i => Slice(i))
  override def getPreferredLocations(p: Partition): List[String] = prefs.getOrElse(p.index, Nil)
}

private[scheduler] object NoWork extends ((TaskContext, Iterator[(Int, Int)]) => Int) with Serializable {
  def apply(c: TaskContext, rows: Iterator[(Int, Int)]): Int = 0
}
