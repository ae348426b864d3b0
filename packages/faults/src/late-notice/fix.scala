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

// @after TaskSchedulerImpl.handlePartitionCompleted

  /** Called with the lock held, as a task set sends a success to the DAGScheduler. */
  private[scheduler] def clearResubmitted(stageId: Int, partitionId: Int): Unit = {
    for (attempts <- taskSetsByStageIdAndAttempt.get(stageId); attempt <- attempts.values) {
      attempt.resubmittedPartitions -= partitionId
    }
  }

// @before TaskSetManager.handleSuccessfulTask 65d1716a
    sched.clearResubmitted(stageId, tasks(index).partitionId)

// @before TaskSetManager.executorLost d4d0da2a
          resubmittedPartitions += tasks(index).partitionId

// @replace TaskSetManager.markPartitionCompleted faa7b898 words 2-2
(!successful(index) && !resubmittedPartitions.contains(partitionId))

// @after TaskSetManager.markPartitionCompleted

  // The partitions of which the last news that the DAGScheduler was sent is Resubmitted. It will
  // wait for them, so the notice of an earlier success must not mark them as completed.
  private[scheduler] val resubmittedPartitions = new HashSet[Int]
