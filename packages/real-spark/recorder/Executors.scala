package org.apache.spark.scheduler

import java.nio.ByteBuffer

import scala.collection.mutable

import org.apache.spark._
import org.apache.spark.storage.BlockManagerId

/** One run of a task. Task sets are numbered from 0 as they are submitted. */
private[scheduler] case class Launch(id: Long, ref: Ref, taskSet: Int, isMapTask: Boolean, speculative: Boolean, executor: String)

/** Plays the executors' part: makes offers, and reports the ends of tasks as real executors would. */
private[scheduler] class Executors(spark: ScriptedSpark) {
  import spark.{queues, scheduler, stages}

  val states = new TaskStates(scheduler, stages)
  val hostOf = mutable.Map[String, String]()
  /** The tasks of rounds that ended in an exception. Spark counts them as running, but its backend never got them. */
  val unsent = mutable.Set[Long]()

  def add(executor: String, host: String): Unit = {
    require(host.matches("""127(\.\d{1,3}){3}"""), "hosts must be loopback addresses")
    hostOf(executor) = host
    offer(List(executor -> 0), allFree = false)
  }

  /** Spark numbers the tasks of a barrier stage in hash order, so these are listed by partition. */
  def offer(offers: List[(String, Int)], allFree: Boolean): List[Launch] = {
    val launches = queues.orCrash(round(offers, allFree)).getOrElse(Nil).sortBy(_.taskId).map { task =>
      val manager = scheduler.taskIdToTaskSetManager.get(task.taskId)
      val launch = Launch(task.taskId, stages.refOf(manager.taskSet, task.index), scheduler.managers.lastIndexOf(manager),
        manager.tasks(task.index).isInstanceOf[ShuffleMapTask], manager.taskInfos(task.taskId).speculative, task.executorId)
      spark.launches(launch.id) = launch
      task.properties.stringPropertyNames.toArray.foreach(name => Told.add(s"the task property $name"))
      scheduler.statusUpdate(task.taskId, TaskState.RUNNING, ByteBuffer.allocate(0))
      launch
    }
    val taskSets = launches.map(_.taskSet).distinct
    launches.sortBy(launch => (taskSets.indexOf(launch.taskSet), if (stages.isBarrier(launch.ref.stage)) launch.ref.partition else 0))
  }

  /** Before 3.2, Spark throws if it can place only a part of a barrier stage. Its backend logs that, and goes on. */
  private def round(offers: List[(String, Int)], allFree: Boolean): List[TaskDescription] =
    try Release.offer(scheduler, offers.map { case (executor, cores) => (executor, hostOf(executor), cores) }, allFree)
    catch {
      case error: Exception if s"${error.getMessage}".contains("resource offers for barrier stage") =>
        unsent ++= scheduler.taskIdToExecutorId.keys.filterNot(spark.launches.contains)
        Nil
    }

  def decommission(executor: String): Unit = queues.orCrash(Release.decommission(scheduler, executor))

  def migrate(task: Launch, to: String): Unit = if (task.isMapTask) {
    queues.orCrash(Reflect.call[Unit](spark.tracker, "updateMapOutput", stages.shuffle(task.ref.stage).shuffleId, task.id, address(to)))
  }

  def succeed(task: Launch, checksum: Long): Unit = {
    val value: Any =
      if (task.isMapTask) {
        val status = Release.mapStatus(address(task.executor), task.id, checksum)
        stages.writers.put(status, task)
        status
      } else task.id
    end(task, TaskState.FINISHED, Release.result(ByReference.write(value)))
  }

  def fail(task: Launch): Unit = end(task, TaskState.FAILED, Executors.threw)
  def killed(task: Launch): Unit = end(task, TaskState.KILLED, Release.taskKilled)

  /** `blamed` is a map partition and its executor. Without it, this is a metadata failure. */
  def fetchFail(task: Launch, mapStage: Int, blamed: Option[(Int, String)]): Unit = {
    val from = blamed.map(b => address(b._2)).orNull
    val failure = Release.fetchFailed(from, stages.shuffle(mapStage).shuffleId, blamed.fold(-1)(_._1), task.ref.partition)
    end(task, TaskState.FAILED, failure)
  }

  /** Returns the finished tasks that the loss made unfinished. */
  def lose(executor: String, reason: String): Set[Ref] = {
    val wereFinished = states.finished
    val loss = reason match {
      case "crash" => Release.processLost(None)
      case "worker" => Release.processLost(Some(hostOf(executor)))
      case "decommissioned" => Release.decommissioned
      case "preempted" => ExecutorExited(143, false, "scripted")
    }
    queues.orCrash(scheduler.executorLost(executor, loss))
    wereFinished -- states.finished
  }

  private def address(executor: String) = BlockManagerId(executor, hostOf(executor), 7337)

  private def end(task: Launch, state: TaskState.TaskState, message: AnyRef): Unit =
    scheduler.statusUpdate(task.id, state, ByReference.write(message))
}

private[scheduler] object Executors {
  private val threw = new ExceptionFailure(new RuntimeException("scripted"), Nil)
}
