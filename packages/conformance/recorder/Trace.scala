package org.apache.spark.scheduler

import scala.collection.mutable

import com.fasterxml.jackson.databind.node.ObjectNode

import org.apache.spark.scheduler.Notation._

/** A map output that a task needs, and where it was registered when the task launched. */
private[scheduler] case class Input(stage: Int, partition: Int, executor: Option[String])

/** Makes up a scenario while running it, choosing each step from what is possible just then. */
private[scheduler] abstract class Trace(name: String, seed: Int) {
  private val random = new java.util.Random(new java.util.SplittableRandom(seed.toLong).nextLong())
  protected def between(low: Int, high: Int): Int = low + random.nextInt(high - low + 1)
  protected def oneIn(n: Int): Boolean = random.nextInt(n) == 0
  protected def pick[T](items: List[T]): T = items(random.nextInt(items.size))

  protected val scenario: ObjectNode = mapper.createObjectNode().put("name", s"$name-$seed")
  protected val conf: ObjectNode = scenario.putObject("conf")
  private val stages = scenario.putArray("stages")
  private val initialExecutors = scenario.putArray("executors")
  private val steps = scenario.putArray("steps")
  private var executorsSeen = 0
  protected var run: Run = _
  protected var successes = 0
  protected val inputs = mutable.Map[Ref, List[Input]]()

  /** Fills in everything but the steps. */
  protected def setUp(): Unit
  protected def takeSteps(): Unit
  protected def hostOfNew(executor: Int): String

  def generate(): ObjectNode = {
    setUp()
    val result = Run.record(scenario, live = false) { started => run = started; takeSteps() }
    val out = mapper.createObjectNode()
    out.replace("scenario", scenario)
    out.replace("result", result)
    out
  }

  protected def addStage(parents: List[Int], partitions: Int): ObjectNode = {
    val id = stages.size
    val stage = stages.addObject().put("id", id).put("partitions", partitions)
    val array = stage.putArray("parents")
    parents.foreach(parent => array.add(parent))
    stage
  }

  private def newExecutor(node: ObjectNode, key: String): Unit = {
    executorsSeen += 1
    node.put(key, s"$executorsSeen").put("host", hostOfNew(executorsSeen))
  }
  protected def addInitialExecutor(): Unit = newExecutor(initialExecutors.addObject(), "id")
  protected def keepTwoExecutors(): Unit = if (alive.size < 2) play("add")(newExecutor(_, "executor"))

  protected def alive: List[String] = run.executors.alive.toList
  protected def running: List[Ref] = run.executors.running
  protected def launchable: Int = run.executors.states.launchable.size
  /** The running tasks that were told where all their inputs are. */
  protected def readers: List[Ref] = running.filter(r => inputs(r).nonEmpty && inputs(r).forall(_.executor.isDefined))

  protected type Choices = List[() => Unit]
  protected def choice(possible: Boolean, weight: Int)(action: => Unit): Choices =
    List.fill(if (possible) weight else 0)(() => action)

  /** Goes on until the run ends, nothing is possible, or the script is long. */
  protected def keepChoosing(choices: => Choices): Unit = {
    var stuck = false
    while (!run.jobs.runEnded && !stuck && steps.size < 300) {
      val now = choices
      if (now.isEmpty) stuck = true else pick(now).apply()
    }
  }

  /** Adds a step to the script without playing it. */
  protected def write(op: String): ObjectNode = steps.addObject().put("op", op)

  protected def play(op: String)(fill: ObjectNode => Any): Unit = if (!run.jobs.runEnded) {
    val step = write(op)
    fill(step)
    val before = running.toSet
    run.step(step)
    running.filterNot(before).foreach { ref =>
      inputs(ref) = for {
        stage <- run.jobs.parents(ref.stage)
        (executor, partition) <- run.jobs.outputs(stage).zipWithIndex
      } yield Input(stage, partition, executor)
    }
  }

  protected def endTask(op: String, ref: Ref): Unit = play(op)(_.put("tasks", formatTasks(List(ref)).head))

  protected def fetchFail(ref: Ref, input: Input): Unit = play("fetchFail") { step =>
    step.put("tasks", formatTasks(List(ref)).head).put("mapStage", input.stage)
    input.executor.foreach(executor => step.put("mapPartition", input.partition).put("executor", executor))
  }

  /** A task launched with an input missing cannot succeed. One whose input has since died fails half the time. */
  protected def finishOne(): Unit = {
    val ref = pick(running)
    val dead = inputs(ref).filter(_.executor.exists(e => !conf.has("spark.shuffle.service.enabled") && !alive.contains(e)))
    inputs(ref).find(_.executor.isEmpty) match {
      case Some(unknown) => fetchFail(ref, unknown)
      case None if dead.nonEmpty && random.nextBoolean() => fetchFail(ref, pick(dead))
      case None => endTask("succeed", ref); successes += 1
    }
  }

  /** Takes everything where hash-table order would otherwise choose the tasks. */
  protected def offer(): Unit = play("offer") { step =>
    val executor = pick(alive)
    val cores = if (run.executors.offerMeetsHashOrder(executor)) launchable else between(1, 3)
    step.put("executor", executor).put("cores", cores)
  }
}
