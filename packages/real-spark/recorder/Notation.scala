package org.apache.spark.scheduler

import scala.collection.JavaConverters._

import com.fasterxml.jackson.databind.{JsonNode, ObjectMapper}

/** A stage attempt, in the scenario's numbers. */
private[scheduler] case class Attempt(stage: Int, number: Int) {
  override def toString: String = s"$stage.$number"
}

/** A task, in the scenario's numbers. */
private[scheduler] case class Ref(attempt: Attempt, partition: Int) {
  def stage: Int = attempt.stage
  def key: (Int, Int, Int) = (attempt.stage, attempt.number, partition)
}

/** JSON, and task lists such as "1.1:158-265,423". */
private[scheduler] object Notation {
  val mapper = new ObjectMapper
  def list(node: JsonNode): List[JsonNode] = node.elements.asScala.toList
  def fields(node: JsonNode): List[(String, JsonNode)] =
    node.fieldNames.asScala.map(name => name -> node.get(name)).toList
  def texts(node: JsonNode): Map[String, String] = fields(node).map { case (name, value) => name -> value.asText }.toMap

  /** The map partition and executor that a fetch failure names. Without them it is a metadata failure. */
  def blamedIn(step: JsonNode): Option[(Int, String)] =
    Option(step.get("executor")).map(executor => step.get("mapPartition").asInt -> executor.asText)

  /** Splits a list wherever two neighbours do not belong together. */
  private def runs[T](items: List[T])(together: (T, T) => Boolean): List[List[T]] =
    items.reverse.foldLeft(List.empty[List[T]]) {
      case (run :: rest, x) if together(x, run.head) => (x :: run) :: rest
      case (rest, x) => List(x) :: rest
    }

  def formatRanges(numbers: List[Int]): String =
    runs(numbers)(_ + 1 == _).map(r => if (r.size == 1) s"${r.head}" else s"${r.head}-${r.last}").mkString(",")
  def parseRanges(text: String): List[Int] =
    text.split(",").toList.flatMap { range => val ends = range.split("-").map(_.toInt); ends.head to ends.last }

  def formatTasks(refs: List[Ref]): List[String] =
    runs(refs)(_.attempt == _.attempt).map(r => s"${r.head.attempt}:" + formatRanges(r.map(_.partition)))
  def parseTasks(text: String): List[Ref] = {
    val Array(stage, attempt, partitions) = text.split("[.:]")
    parseRanges(partitions).map(p => Ref(Attempt(stage.toInt, attempt.toInt), p))
  }
}
