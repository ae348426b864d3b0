// @before DAGScheduler.handleTaskCompletion 4d6958fe
        // A barrier attempt that has ended while this task still ran has failed. Its retry must run
        // every task, so this one may neither register an output nor stand in for one of them.
        val isFromFailedBarrierAttempt = task.isBarrier &&
          (task.stageAttemptId < stage.latestInfo.attemptNumber() || !runningStages.contains(stage))

// @replace DAGScheduler.handleTaskCompletion 21a13b4a words 3-3
= isFromFailedBarrierAttempt ||
