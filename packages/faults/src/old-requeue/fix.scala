// @after DAGScheduler.handleResubmittedFailure f26e4dc2
    if (task.stageAttemptId < stage.latestInfo.attemptNumber()) {
      // That attempt is a zombie by now and will not launch the task, so it must not be waited for.
      // The executor's loss unregisters the output, and the stage is then submitted again for it.
      return
    }
