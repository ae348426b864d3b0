package org.apache.spark.scheduler

import scala.collection.JavaConverters._

import com.fasterxml.jackson.databind.{JsonNode, ObjectMapper}

private[scheduler] object Json {
  val mapper = new ObjectMapper
  def list(node: JsonNode): List[JsonNode] = node.elements.asScala.toList
  def fields(node: JsonNode): List[(String, JsonNode)] =
    node.fieldNames.asScala.map(name => name -> node.get(name)).toList
  def texts(node: JsonNode): Map[String, String] = fields(node).map { case (name, value) => name -> value.asText }.toMap
}
