// @replace DAGScheduler.handleTaskCompletion f6510b7b words 2-2
task.partitionId,
            stage.latestInfo.attemptNumber())

// @after TaskScheduler.notifyPartitionCompletion

  // The same, for no attempt after `lastAttemptId`. The notice may be delivered late, and an
  // attempt that is created meanwhile has the partition only because its output is missing.
  def notifyPartitionCompletion(stageId: Int, partitionId: Int, lastAttemptId: Int): Unit = {
    notifyPartitionCompletion(stageId, partitionId)
  }

// @after TaskSchedulerImpl.notifyPartitionCompletion

  override def notifyPartitionCompletion(
      stageId: Int,
      partitionId: Int,
      lastAttemptId: Int): Unit = {
    taskResultGetter.enqueuePartitionCompletionNotification(stageId, partitionId, lastAttemptId)
  }

// @replace TaskResultGetter.enqueuePartitionCompletionNotification a4c3c8cd words 2-5
enqueuePartitionCompletionNotification(
      stageId: Int,
      partitionId: Int,
      lastAttemptId: Int = Int.MaxValue):

// @replace TaskResultGetter.enqueuePartitionCompletionNotification 0e6a694f words 2-2
partitionId, lastAttemptId)

// @replace TaskSchedulerImpl.handlePartitionCompleted 2775c6af words 3-6
handlePartitionCompleted(
      stageId: Int,
      partitionId: Int,
      lastAttemptId: Int = Int.MaxValue)

// @replace TaskSchedulerImpl.handlePartitionCompleted 018aa2e2
      if (tsm.taskSet.stageAttemptId <= lastAttemptId) {
        tsm.markPartitionCompleted(partitionId)
      }

// @before TaskSetManager.markPartitionCompleted faa7b898
      // If the task has succeeded here and been put back, the DAGScheduler is told to wait for it.
      val wasResubmitted = taskAttempts(index).exists(_.successful)

// @replace TaskSetManager.markPartitionCompleted faa7b898 words 2-2
(!successful(index) && !wasResubmitted)
