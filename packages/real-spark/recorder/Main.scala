package org.apache.spark.scheduler

import java.io.{FileDescriptor, FileOutputStream}

import scala.util.control.NonFatal
import scala.util.hashing.MurmurHash3

import com.fasterxml.jackson.databind.JsonNode

import org.apache.spark.scheduler.Json._

/**
 * Writes {"version", "checksumRetry", "decommissioning"} once Spark is up. Then reads a request a line, and writes a reply a line.
 * A request is {"setup"?, "events": [...]}, and its reply is a Bridge's report. A setup starts a new run.
 * With "blind" in place of "events", the events are a whole run that was made on a model, and the reply is {"hashes"}.
 * A failure gives {"error"}, with "unlinked" if these classes were compiled against other signatures, or with
 * "thrown" if nothing expected it.
 */
object Main {
  private val PollNanos = 200000L
  private var bridge: Option[Bridge] = None
  private var requests = 0L
  /** The number of the request that Spark is working on, or 0. */
  @volatile private var inProgress = 0L

  private def reply(request: JsonNode): JsonNode = {
    if (request.has("setup")) {
      bridge.foreach(_.spark.close())
      bridge = None
      bridge = Some(new Bridge(request.get("setup")))
    }
    requests += 1
    inProgress = requests
    try {
      if (request.has("blind")) playBlind(list(request.get("blind")))
      else { list(request.get("events")).foreach(bridge.get.handle); bridge.get.report() }
    } finally inProgress = 0
  }

  /** Hashes each event's report. The run ends at a crash, or at an event that makes no sense where Spark left the model. */
  private def playBlind(events: List[JsonNode]): JsonNode = {
    val reply = mapper.createObjectNode()
    val hashes = reply.putArray("hashes")
    try {
      for (event <- events if bridge.get.spark.queues.crash.isEmpty) {
        bridge.get.handle(event)
        hashes.add(MurmurHash3.stringHash(mapper.writeValueAsString(bridge.get.report())))
      }
    } catch { case NonFatal(_) => }
    reply
  }

  private def greeting: JsonNode =
    mapper.createObjectNode().put("version", SharedContext.context.version).put("checksumRetry", Release.hasChecksumRetry)
      .put("decommissioning", Release.hasDecommissioning)

  private def answer(body: => JsonNode): JsonNode = try body catch {
    case error: IncompatibleClassChangeError => mapper.createObjectNode().put("error", s"$error").put("unlinked", true)
    case refusal: Unsupported => mapper.createObjectNode().put("error", refusal.getMessage)
    case NonFatal(error) =>
      val reply = mapper.createObjectNode()
      Bridge.describe(error, reply.putObject("thrown"))
      reply.put("error", s"$error".stripPrefix("java.lang.IllegalArgumentException: requirement failed: "))
  }

  /** The caller blocks on each reply, so a scheduler that loops must not be waited for. */
  private def startWatchdog(seconds: Int): Unit = new Thread("watchdog") {
    override def run(): Unit = {
      // Counts its own ticks and not the clock, so that a machine which was suspended is not taken for a loop.
      var (watched, ticks) = (0L, 0)
      while (ticks < seconds) {
        Thread.sleep(1000)
        ticks = if (inProgress != 0 && inProgress == watched) ticks + 1 else 0
        watched = inProgress
      }
      System.err.println(s"Spark's scheduler did not return from an event within $seconds s")
      Runtime.getRuntime.halt(1)
    }
  }.start()

  /** The next request usually comes within microseconds, and waking a thread that has gone to sleep takes longer. */
  private def pollBriefly(): Unit = {
    val until = System.nanoTime + PollNanos
    while (System.in.available == 0 && System.nanoTime < until) Thread.`yield`()
  }

  def main(args: Array[String]): Unit = try {
    val out = new FileOutputStream(FileDescriptor.out)
    def write(body: => JsonNode): Unit = out.write(mapper.writeValueAsBytes(answer(body)) :+ '\n'.toByte)
    System.setOut(System.err)
    startWatchdog(args(0).toInt)
    write(greeting)
    val requests = mapper.readerFor(classOf[JsonNode]).readValues[JsonNode](System.in)
    while (requests.hasNext) {
      write(reply(requests.next()))
      pollBriefly()
    }
  } catch {
    case fatal: Throwable => fatal.printStackTrace()
  } finally {
    // Spark's threads would keep the JVM alive, and the caller removes its files.
    Runtime.getRuntime.halt(0)
  }
}
