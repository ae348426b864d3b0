package org.apache.spark.scheduler

import java.io.{BufferedReader, FileDescriptor, FileOutputStream, InputStreamReader}

import scala.util.control.NonFatal

import com.fasterxml.jackson.databind.JsonNode

import org.apache.spark.SPARK_VERSION
import org.apache.spark.scheduler.Notation._

/**
 * Writes {"version", "checksumRetry"} once Spark is up. Then reads a request a line, and writes a reply a line.
 *   {"scenario": SCENARIO, "live": BOOLEAN} gives {"result"}
 *   {"generator": "basic" | "wide", "seed": N, "faults": [A, B], "features": [...]} gives {"scenario", "result"}
 *   {"setup"?: {"conf", "racks"}, "events": [...]} gives a Bridge's report. A setup starts a new run.
 * A failure gives {"error"}, with "unlinked" if these classes were compiled against other signatures.
 */
object Main {
  private val PatienceMs = 120000
  private var bridge: Option[Bridge] = None
  @volatile private var eventsStarted = Long.MaxValue

  private def reply(request: JsonNode): JsonNode = {
    if (request.has("setup") || !request.has("events")) {
      bridge.foreach(_.spark.close())
      bridge = None
      bridge = Option(request.get("setup")).map(new Bridge(_))
    }
    if (request.has("events")) drive(bridge.get, list(request.get("events")))
    else if (request.has("scenario")) play(request.get("scenario"), request.path("live").asBoolean)
    else generate(request)
  }

  private def drive(run: Bridge, events: List[JsonNode]): JsonNode = {
    eventsStarted = System.currentTimeMillis
    try events.foreach(run.handle) finally eventsStarted = Long.MaxValue
    run.report()
  }

  private def play(scenario: JsonNode, live: Boolean): JsonNode = {
    val out = mapper.createObjectNode()
    out.replace("result", Run.record(scenario, live)(run => list(scenario.get("steps")).foreach(run.step)))
    out
  }

  private def generate(request: JsonNode): JsonNode = {
    val seed = request.get("seed").asInt
    val faults = request.get("faults").get(0).asInt to request.get("faults").get(1).asInt
    request.get("generator").asText match {
      case "basic" => new BasicTrace(seed, faults).generate()
      case "wide" => new WideTrace(seed, faults, list(request.get("features")).map(_.asText).toSet).generate()
    }
  }

  /** The JVM links each call as it is first made, so a few traces show whether these classes fit this build. */
  private def greeting: JsonNode = {
    val features = Set("speculation", "locality-wait", "map-stage-jobs", "kills", "random-output")
    (1 to 8).foreach(seed => new WideTrace(seed, 3 to 8, features).generate())
    mapper.createObjectNode().put("version", SPARK_VERSION).put("checksumRetry", Release.hasChecksumRetry)
  }

  private def answer(body: => JsonNode): JsonNode = try body catch {
    case error: IncompatibleClassChangeError => mapper.createObjectNode().put("error", s"$error").put("unlinked", true)
    case refusal: Unsupported => mapper.createObjectNode().put("error", refusal.getMessage)
    case NonFatal(error) =>
      mapper.createObjectNode().put("error", s"$error".stripPrefix("java.lang.IllegalArgumentException: requirement failed: "))
  }

  /** The caller blocks on each reply, so a scheduler that loops must not be waited for. */
  private def startWatchdog(): Unit = new Thread("watchdog") {
    override def run(): Unit = {
      while (System.currentTimeMillis - PatienceMs < eventsStarted) Thread.sleep(1000)
      System.err.println(s"Spark's scheduler did not return from an event within ${PatienceMs / 1000} s")
      Runtime.getRuntime.halt(1)
    }
  }.start()

  def main(args: Array[String]): Unit = try {
    val in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"))
    val out = new FileOutputStream(FileDescriptor.out)
    def write(body: => JsonNode): Unit = out.write(mapper.writeValueAsBytes(answer(body)) :+ '\n'.toByte)
    System.setOut(System.err)
    startWatchdog()
    write(greeting)
    Iterator.continually(in.readLine()).takeWhile(_ != null).foreach(line => write(reply(mapper.readTree(line))))
  } catch {
    case fatal: Throwable => fatal.printStackTrace()
  } finally {
    // Spark's threads would keep the JVM alive, and the caller removes its files.
    Runtime.getRuntime.halt(0)
  }
}
