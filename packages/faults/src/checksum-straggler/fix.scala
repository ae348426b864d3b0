// @before DAGScheduler.handleTaskCompletion 8c6216da
                    // One rollback serves a whole attempt only while that attempt runs. A task
                    // that outlives it can replace an output that has been read since.
                    val isStraggler = !runningStages.contains(shuffleStage) ||
                      smt.stageAttemptId < shuffleStage.latestInfo.attemptNumber()

// @replace DAGScheduler.handleTaskCompletion 8c6216da words 2-2
(isStraggler || shuffleStage.maxChecksumMismatchedId
