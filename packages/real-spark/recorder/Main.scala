package org.apache.spark.scheduler

import java.io.{BufferedReader, FileDescriptor, FileOutputStream, InputStreamReader}

import scala.util.control.NonFatal

import com.fasterxml.jackson.databind.JsonNode

import org.apache.spark.scheduler.Json._

/**
 * Writes {"version", "checksumRetry"} once Spark is up. Then reads a request a line, and writes a reply a line.
 * A request is {"setup"?, "events": [...]}, and its reply is a Bridge's report. A setup starts a new run.
 * A failure gives {"error"}, with "unlinked" if these classes were compiled against other signatures.
 */
object Main {
  private val PatienceMs = 120000
  private var bridge: Option[Bridge] = None
  @volatile private var eventsStarted = Long.MaxValue

  private def reply(request: JsonNode): JsonNode = {
    if (request.has("setup")) {
      bridge.foreach(_.spark.close())
      bridge = None
      bridge = Some(new Bridge(request.get("setup")))
    }
    eventsStarted = System.currentTimeMillis
    try list(request.get("events")).foreach(bridge.get.handle) finally eventsStarted = Long.MaxValue
    bridge.get.report()
  }

  private def greeting: JsonNode =
    mapper.createObjectNode().put("version", SharedContext.context.version).put("checksumRetry", Release.hasChecksumRetry)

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
