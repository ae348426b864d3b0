// @before DAGScheduler.abortStage 25ce84c4
    if (stageIdToStage.contains(failedStage.id)) {
      stopWaitingFor(failedStage, reason)
    }

// @after DAGScheduler.abortStage

  /**
   * An aborted stage outlives its abort if one of its jobs does not need it just now. It will not
   * finish, so nothing may wait for it. It runs again if that job comes to lack its outputs.
   */
  private def stopWaitingFor(aborted: Stage, reason: String): Unit = {
    if (runningStages.contains(aborted)) {
      markStageAsFinished(aborted, Some(reason))
    }
    val released = HashSet[Stage](aborted)
    def release(parent: Stage): Unit = {
      for (child <- waitingStages.toList if child.parents.contains(parent)) {
        waitingStages -= child
        if (released.add(child)) release(child)
      }
    }
    release(aborted)
    activeJobs.toList.sortBy(_.jobId).map(_.finalStage).filter(released).foreach(submitStage)
  }
