package org.apache.spark.scheduler

import java.io.{OutputStreamWriter, PrintWriter}

import scala.io.Source
import scala.util.control.NonFatal

import com.fasterxml.jackson.databind.JsonNode

import org.apache.spark.scheduler.Notation._

/**
 * Reads one request a line and writes one reply a line. src/recorder-process.ts is the caller.
 *   {"scenario": SCENARIO, "live": BOOLEAN} gives {"result"}
 *   {"generator": "basic" | "wide", "seed": N, "faults": [A, B], "features": [...]} gives {"scenario", "result"}
 * A request that cannot be played gives {"error"}, with "unlinked" if these classes were compiled for other signatures.
 */
object Main {
  private def reply(request: JsonNode): JsonNode =
    if (request.has("scenario")) {
      val scenario = request.get("scenario")
      val out = mapper.createObjectNode()
      out.replace("result", Run.record(scenario, request.path("live").asBoolean) { run =>
        list(scenario.get("steps")).foreach(run.step)
      })
      out
    } else {
      val seed = request.get("seed").asInt
      val faults = request.get("faults").get(0).asInt to request.get("faults").get(1).asInt
      request.get("generator").asText match {
        case "basic" => new BasicTrace(seed, faults).generate()
        case "wide" => new WideTrace(seed, faults, list(request.get("features")).map(_.asText).toSet).generate()
      }
    }

  /** The recorder's own refusals need no class name. */
  private def explain(error: Throwable): String = error match {
    case refusal: Unsupported => refusal.getMessage
    case _ => error.toString.stripPrefix("java.lang.IllegalArgumentException: requirement failed: ")
  }

  private def answer(body: => JsonNode): JsonNode = try body catch {
    case error: IncompatibleClassChangeError => mapper.createObjectNode().put("error", explain(error)).put("unlinked", true)
    case NonFatal(error) => mapper.createObjectNode().put("error", explain(error))
  }

  def main(args: Array[String]): Unit = {
    val out = new PrintWriter(new OutputStreamWriter(System.out, "UTF-8"), true)
    System.setOut(System.err)
    // Spark's threads would keep the JVM alive, and the caller removes its files.
    try {
      for (line <- Source.fromInputStream(System.in, "UTF-8").getLines()) {
        out.println(mapper.writeValueAsString(answer(reply(mapper.readTree(line)))))
      }
    } catch {
      case fatal: Throwable => fatal.printStackTrace()
    } finally Runtime.getRuntime.halt(0)
  }
}
