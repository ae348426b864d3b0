package org.apache.spark.scheduler

import com.fasterxml.jackson.databind.node.ObjectNode

import org.apache.spark.scheduler.Notation._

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

  protected def alive: List[String] = run.executors.registered.toList.filterNot(run.executors.dead)
  /** The tasks that a step can end, sorted. */
  protected def running: List[Launch] = run.executors.running.toList
    .filter(task => run.executors.find(task.ref, Some(task.executor)).contains(task)).sortBy(_.ref.key)
  protected def launchable: Int = run.executors.states.launchable.size
  /** The running tasks that were told where all their inputs are. */
  protected def readers: List[Launch] =
    running.filter(task => task.reads.inputs.nonEmpty && task.reads.inputs.forall(_.run.isDefined))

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
    run.step(step)
  }

  protected def endTask(op: String, task: Launch)(fill: ObjectNode => Any): Unit = play(op) { step =>
    step.put("tasks", formatTasks(List(task.ref)).head)
    if (run.executors.copiesOf(task.ref).head ne task) step.put("on", task.executor)
    fill(step)
  }

  protected def fetchFail(task: Launch, input: Input): Unit = endTask("fetchFail", task) { step =>
    step.put("mapStage", input.stage)
    input.run.foreach(writer => step.put("mapPartition", input.partition).put("executor", writer.executor))
  }

  /** A task that could not read an input cannot succeed. One whose input has gone since fails half the time. */
  protected def finish(task: Launch): Unit = {
    val gone = task.reads.inputs.filter(_.run.exists(_.filesGone))
    task.reads.unreadable match {
      case Some(input) => fetchFail(task, input)
      case None if gone.nonEmpty && random.nextBoolean() => fetchFail(task, pick(gone))
      case None => endTask("succeed", task)(_ => ()); successes += 1
    }
  }

  /** Takes everything where hash-table order would otherwise choose the tasks. */
  protected def offer(fill: ObjectNode => Any): Unit = play("offer") { step =>
    val executor = pick(run.executors.registered.toList)
    val groups = run.journal.hashOrder.groups(run.executors.hostOf(executor))
    val everything = launchable + (if (run.spark.speculates) run.executors.running.size else 0)
    fill(step.put("executor", executor).put("cores", if (groups.nonEmpty) everything else between(1, 3)))
  }
}
