package org.apache.spark.scheduler

/** Reads the state of tasks from Spark's task set managers. */
private[scheduler] class TaskStates(scheduler: WatchedScheduler, stages: Stages) {
  private def tasks(managers: Iterable[TaskSetManager])(keep: (TaskSetManager, Int) => Boolean) =
    for (m <- managers.toList; i <- m.tasks.indices if keep(m, i)) yield stages.refOf(m.taskSet, i) -> m.tasks(i)
  private def unfinished(keep: (TaskSetManager, Int) => Boolean) =
    tasks(scheduler.managers.filterNot(_.isZombie))((m, i) => !m.successful(i) && keep(m, i))

  def finished: Set[Ref] = tasks(scheduler.managers)((m, i) => m.successful(i)).map(_._1).toSet

  /** Each with its preferred locations. */
  def launchable: Map[Ref, List[TaskLocation]] = unfinished((m, i) => m.copiesRunning(i) == 0)
    .map { case (ref, task) => ref -> task.preferredLocations.toList }.toMap

  def anyPending: Boolean = scheduler.managers.exists { m =>
    !m.isZombie && m.tasks.indices.exists(i => !m.successful(i) && (m.copiesRunning(i) == 0 || m.speculatableTasks(i)))
  }

  /** One of the words of `TaskStanding` in src/report.ts. */
  def describe(manager: TaskSetManager, index: Int): String = {
    def isPreFinished = scheduler.preFinished(manager.taskSet).contains(manager.tasks(index).partitionId)
    def succeededHere = manager.taskAttempts(index).exists(copy => copy.successful && scheduler.isExecutorAlive(copy.executorId))
    if (!manager.successful(index)) (if (manager.copiesRunning(index) == 0) "idle" else "busy")
    else if (isPreFinished || succeededHere) "finished"
    else if (Release.queuesNotices) "notice" else "otherAttempt"
  }

  def speculatable: Set[Ref] = unfinished((m, i) => m.speculatableTasks.contains(i)).map(_._1).toSet

  /** The tasks of which Spark would allow a speculative copy on that host. */
  def copyableOn(host: String): Set[Ref] =
    unfinished((m, i) => m.copiesRunning(i) < 2 && !m.taskAttempts(i).exists(_.host == host)).map(_._1).toSet
}
