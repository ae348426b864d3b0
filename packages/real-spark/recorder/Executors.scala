package org.apache.spark.scheduler

import java.nio.ByteBuffer

import scala.collection.mutable

import org.apache.spark._
import org.apache.spark.storage.BlockManagerId

/** Plays the executors' part: makes offers, and reports the ends of tasks as real executors would. */
private[scheduler] class Executors(spark: ScriptedSpark, readsOf: Int => Reads) {
  import spark.{queues, scheduler, stages}

  val states = new TaskStates(scheduler, stages)
  val hostOf = mutable.Map[String, String]()
  /** Those that the driver takes to be alive, in order of registration. */
  val registered = mutable.ArrayBuffer[String]()
  /** Those among them that have died. */
  val dead = mutable.Set[String]()
  /** In launch order. */
  val running = mutable.LinkedHashSet[Launch]()
  private val copies = mutable.Map[Ref, List[Launch]]().withDefaultValue(Nil)

  def add(executor: String, host: String): Unit = {
    require(host.matches("""127(\.\d{1,3}){3}"""), "hosts must be loopback addresses")
    hostOf(executor) = host
    registered += executor
    offer(executor, 0, allFree = false)
  }

  def offer(executor: String, cores: Int, allFree: Boolean): List[Launch] = {
    require(registered.contains(executor), s"executor $executor is not alive")
    val reads = mutable.Map[Int, Reads]()
    queues.orCrash(Release.offer(scheduler, executor, hostOf(executor), cores, allFree)).getOrElse(Nil).map { task =>
      val manager = scheduler.taskIdToTaskSetManager.get(task.taskId)
      val ref = stages.refOf(manager.taskSet, task.index)
      val launch = new Launch(task.taskId, ref, scheduler.managers.lastIndexOf(manager), executor,
        isMapTask = manager.tasks(task.index).isInstanceOf[ShuffleMapTask],
        speculative = manager.taskInfos(task.taskId).speculative,
        isRandom = stages.isRandom(ref.stage),
        reads = reads.getOrElseUpdate(ref.stage, readsOf(ref.stage)))
      spark.launches(launch.id) = launch
      copies(ref) :+= launch
      running += launch
      scheduler.statusUpdate(task.taskId, TaskState.RUNNING, ByteBuffer.allocate(0))
      launch
    }
  }

  def copiesOf(ref: Ref): List[Launch] = copies(ref)

  /** The copy that a step names, if it is able to end. */
  def find(ref: Ref, on: Option[String]): Option[Launch] =
    copies(ref).find(task => on.forall(_ == task.executor)).filterNot(task => dead(task.executor))

  def succeed(task: Launch): Unit = succeed(task, task.checksum)
  def succeed(task: Launch, checksum: Long): Unit = {
    task.succeeded = true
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

  def fetchFail(task: Launch, mapStage: Int, blamed: Option[(Int, String)]): Unit = {
    val stage = task.ref.stage
    require(stages.parents(stage).contains(mapStage), s"stage $mapStage is not a parent of stage $stage")
    val from = blamed.map(b => address(b._2)).orNull
    val failure = Release.fetchFailed(from, stages.shuffle(mapStage).shuffleId, blamed.fold(-1)(_._1), task.ref.partition)
    end(task, TaskState.FAILED, failure)
  }

  def die(executor: String): Unit = {
    require(registered.contains(executor), s"executor $executor is not alive")
    dead += executor
    if (!SharedContext.hasShuffleService) loseFiles(_ == executor)
  }

  /** Returns the finished tasks that the loss made unfinished. */
  def lose(executor: String, reason: String): Set[Ref] = {
    die(executor)
    if (reason == "worker") loseServiceFiles(hostOf(executor))
    val wereFinished = states.finished
    registered -= executor
    dead -= executor
    running.toList.filter(_.executor == executor).foreach(forget)
    val loss = reason match {
      case "crash" => Release.processLost(None)
      case "worker" => Release.processLost(Some(hostOf(executor)))
      case "preempted" => ExecutorExited(143, false, "scripted")
    }
    queues.orCrash(scheduler.executorLost(executor, loss))
    wereFinished -- states.finished
  }

  def removeWorker(host: String): Unit = {
    loseServiceFiles(host)
    scheduler.workerRemoved("worker", host, "scripted")
  }

  private def loseServiceFiles(host: String): Unit =
    loseFiles(executor => hostOf(executor) == host && (dead(executor) || !registered.contains(executor)))
  private def loseFiles(on: String => Boolean): Unit =
    spark.launches.values.foreach(task => if (task.succeeded && on(task.executor)) task.filesGone = true)

  private def address(executor: String) = BlockManagerId(executor, hostOf(executor), 7337)

  private def forget(task: Launch): Unit = {
    running -= task
    copies(task.ref) = copies(task.ref).filter(_ ne task)
  }

  private def end(task: Launch, state: TaskState.TaskState, message: AnyRef): Unit = {
    forget(task)
    scheduler.statusUpdate(task.id, state, ByReference.write(message))
    queues.settle()
  }
}

private[scheduler] object Executors {
  private val threw = new ExceptionFailure(new RuntimeException("scripted"), Nil)
}
