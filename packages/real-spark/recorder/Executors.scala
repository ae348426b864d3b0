package org.apache.spark.scheduler

import java.nio.ByteBuffer

import scala.collection.mutable

import org.apache.spark._
import org.apache.spark.storage.BlockManagerId

/** Plays the executors' part: makes offers, and reports the ends of tasks as real executors would. */
private[scheduler] class Executors(spark: ScriptedSpark, jobs: Jobs, journal: Journal) {
  import spark.{queues, scheduler}

  val states = new TaskStates(scheduler, jobs)
  val hashOrder = new HashOrder(scheduler, states)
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

  def offer(executor: String, cores: Int, allFree: Boolean): Unit = {
    require(registered.contains(executor), s"executor $executor is not alive")
    val groups = hashOrder.groups(hostOf(executor))
    val reads = mutable.Map[Int, Reads]()
    val started = Release.offer(scheduler, executor, hostOf(executor), cores, allFree).map { task =>
      val manager = scheduler.taskIdToTaskSetManager.get(task.taskId)
      val ref = jobs.refOf(manager.taskSet, task.index)
      val launch = new Launch(task.taskId, ref, executor, manager.taskInfos(task.taskId).speculative,
        jobs.isRandom(ref.stage), reads.getOrElseUpdate(ref.stage, jobs.readsOf(ref.stage)))
      jobs.launches(launch.id) = launch
      copies(ref) :+= launch
      running += launch
      scheduler.statusUpdate(task.taskId, TaskState.RUNNING, ByteBuffer.allocate(0))
      launch
    }
    journal.offerTook(started, groups, ranOutOfCores = started.size == cores)
    queues.settle()
  }

  def copiesOf(ref: Ref): List[Launch] = copies(ref)
  def askedToStop(task: Launch): Boolean = journal.askedToStop(task)

  /** The copy that a step names, if it is able to end. */
  def find(ref: Ref, on: Option[String]): Option[Launch] =
    copies(ref).find(task => on.forall(_ == task.executor)).filterNot(task => dead(task.executor))

  def succeed(task: Launch): Unit = {
    task.succeeded = true
    val value: Any =
      if (jobs.mapStages.contains(task.ref.stage)) {
        val status = Release.mapStatus(address(task.executor), task.id, task.checksum)
        jobs.writers.put(status, task)
        status
      } else task.id
    end(task, TaskState.FINISHED, Release.result(ByReference.write(value)))
  }

  def fail(task: Launch): Unit = end(task, TaskState.FAILED, Executors.threw)
  def killed(task: Launch): Unit = end(task, TaskState.KILLED, Release.taskKilled)

  /** `blamed` is a map partition and its executor. Without it, this is a metadata failure. */
  def fetchFail(task: Launch, mapStage: Int, blamed: Option[(Int, String)]): Unit = {
    val stage = task.ref.stage
    require(jobs.parents(stage).contains(mapStage), s"stage $mapStage is not a parent of stage $stage")
    val from = blamed.map(b => address(b._2)).orNull
    val failure = Release.fetchFailed(from, jobs.shuffleId(mapStage), blamed.fold(-1)(_._1), task.ref.partition)
    end(task, TaskState.FAILED, failure)
  }

  def die(executor: String): Unit = {
    require(registered.contains(executor), s"executor $executor is not alive")
    dead += executor
    if (!SharedContext.hasShuffleService) loseFiles(_ == executor)
  }

  def lose(executor: String, reason: String): Unit = {
    die(executor)
    if (reason == "worker") loseServiceFiles(hostOf(executor))
    val wereFinished = states.finished
    registered -= executor
    dead -= executor
    running.toList.filter(_.executor == executor).foreach(forget)
    hashOrder.watchLoss(scheduler.executorLost(executor, reason match {
      case "crash" => Release.processLost(None)
      case "worker" => Release.processLost(Some(hostOf(executor)))
      case "preempted" => ExecutorExited(143, false, "scripted")
    }))
    journal.requeued ++= wereFinished -- states.finished
  }

  def removeWorker(host: String): Unit = {
    loseServiceFiles(host)
    scheduler.workerRemoved("worker", host, "scripted")
  }

  private def loseServiceFiles(host: String): Unit =
    loseFiles(executor => hostOf(executor) == host && (dead(executor) || !registered.contains(executor)))
  private def loseFiles(on: String => Boolean): Unit =
    jobs.launches.values.foreach(task => if (task.succeeded && on(task.executor)) task.filesGone = true)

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
