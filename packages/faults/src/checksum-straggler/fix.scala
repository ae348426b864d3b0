// @before DAGScheduler.handleTaskCompletion cfabdc80
                // A task that outlives its attempt must not replace an output that may have been
                // read. If it fills a gap, no earlier rollback has covered what it changes.
                val isStraggler = shuffleStage.shuffleDep.checksumMismatchFullRetryEnabled &&
                  (!runningStages.contains(shuffleStage) ||
                    smt.stageAttemptId < shuffleStage.latestInfo.attemptNumber())
                val isSurplus =
                  isStraggler && !shuffleStage.findMissingPartitions().contains(smt.partitionId)

// @replace DAGScheduler.handleTaskCompletion cfabdc80 words 3-3
= !isSurplus &&

// @replace DAGScheduler.handleTaskCompletion 8c6216da words 2-2
(isStraggler || shuffleStage.maxChecksumMismatchedId
