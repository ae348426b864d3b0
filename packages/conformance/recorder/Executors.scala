package org.apache.spark.scheduler

import java.nio.ByteBuffer

import scala.collection.mutable

import org.apache.spark._
import org.apache.spark.storage.BlockManagerId

/** Plays the executors' part: makes offers, and reports the ends of tasks as real executors would. */
private[scheduler] class Executors(spark: ScriptedSpark, jobs: Jobs, journal: Journal) {
  import spark.{queues, scheduler}

  val states = new TaskStates(scheduler, jobs)
  private val hashOrder = new HashOrder(scheduler, states)
  val hostOf = mutable.Map[String, String]()
  /** In order of registration. */
  val alive = mutable.ArrayBuffer[String]()
  /** The running copies of each task, oldest first. */
  private val copies = mutable.Map[Ref, List[TaskDescription]]().withDefaultValue(Nil)

  /** Sorted, with a task once for each of its copies. */
  def running: List[Ref] = copies.toList.flatMap { case (ref, all) => all.map(_ => ref) }.sortBy(_.key)
  def offerMeetsHashOrder(executor: String): Boolean = hashOrder.groups(hostOf(executor)).nonEmpty

  def add(executor: String, host: String): Unit = {
    require(host.matches("""127(\.\d{1,3}){3}"""), "hosts must be loopback addresses")
    hostOf(executor) = host
    alive += executor
    offer(executor, 0)
  }

  def offer(executor: String, cores: Int): List[Ref] = {
    require(alive.contains(executor), s"executor $executor is not alive")
    val hashOrdered = hashOrder.groups(hostOf(executor))
    val offers = Vector(WorkerOffer(executor, hostOf(executor), cores))
    val started = scheduler.resourceOffers(offers).flatten.toList.map { task =>
      val ref = jobs.refOf(scheduler.taskIdToTaskSetManager.get(task.taskId).taskSet, task.index)
      copies(ref) :+= task
      scheduler.statusUpdate(task.taskId, TaskState.RUNNING, ByteBuffer.allocate(0))
      task.taskId -> ref
    }
    journal.offerTook(started, hashOrdered)
    queues.settle()
    started.map(_._2)
  }

  def succeed(ref: Ref): Unit = end(ref, TaskState.FINISHED) { task =>
    val value: Any =
      if (jobs.resultStages.contains(ref.stage)) 0
      else Shim.mapStatus(address(task.executorId), Array(1L), task.taskId)
    Shim.result(spark.context.env.serializer.newInstance().serialize(value))
  }

  def fail(ref: Ref): Unit = end(ref, TaskState.FAILED) { _ =>
    new ExceptionFailure(new RuntimeException("scripted"), Nil)
  }

  /** `blamed` is a map partition and its executor. Without it, this is a metadata failure. */
  def fetchFail(ref: Ref, mapStage: Int, blamed: Option[(Int, String)]): Unit = end(ref, TaskState.FAILED) { _ =>
    require(jobs.parents(ref.stage).contains(mapStage), s"stage $mapStage is not a parent of stage ${ref.stage}")
    val from = blamed.map(b => address(b._2)).orNull
    Shim.fetchFailed(from, jobs.shuffleId(mapStage), blamed.fold(-1)(_._1), ref.partition)
  }

  def lose(executor: String, reason: String): Unit = {
    require(alive.contains(executor), s"executor $executor is not alive")
    val wereFinished = states.finished
    alive -= executor
    copies.keys.toList.foreach(ref => copies(ref) = copies(ref).filter(_.executorId != executor))
    hashOrder.watchLoss(scheduler.executorLost(executor, reason match {
      case "crash" => Shim.processLost(None)
      case "worker" => Shim.processLost(Some(hostOf(executor)))
      case "preempted" => ExecutorExited(143, false, "scripted")
    }))
    journal.requeued ++= wereFinished -- states.finished
  }

  private def address(executor: String) = BlockManagerId(executor, hostOf(executor), 7337)

  private def end(ref: Ref, state: TaskState.TaskState)(message: TaskDescription => AnyRef): Unit =
    if (!jobs.runEnded) copies(ref) match {
      case Nil => journal.skipped += ref
      case oldest :: others =>
        copies(ref) = others
        val bytes = spark.context.env.closureSerializer.newInstance().serialize(message(oldest))
        scheduler.statusUpdate(oldest.taskId, state, bytes)
        queues.settle()
    }
}
