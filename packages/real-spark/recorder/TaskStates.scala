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

  def speculatable: Set[Ref] = unfinished((m, i) => m.speculatableTasks.contains(i)).map(_._1).toSet

  /** The tasks of which Spark would allow a speculative copy on that host. */
  def copyableOn(host: String): Set[Ref] =
    unfinished((m, i) => m.copiesRunning(i) < 2 && !m.taskAttempts(i).exists(_.host == host)).map(_._1).toSet
}
