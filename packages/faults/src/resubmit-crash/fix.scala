// @before DAGScheduler.submitMissingTasks 45f3cd7a
    if (!jobIdToActiveJob.contains(jobId)) {
      // The rollback has aborted this job, but another one still needs the stage.
      submitStage(stage)
      return
    }
