// The later job must first know that it runs the indeterminate stage again.
// @needs recreated-stage

// @after DAGScheduler.createShuffleMapStage 1ffcbdb2
    shuffleInputs(shuffleDep) = shuffleDeps.map(_.shuffleId).toSet

// @after DAGScheduler.rollbackSucceedingStages b28a6f75
    rollbackShufflesOfEndedJobs(mapStage.shuffleDep.shuffleId, new HashSet[Int])

// @after DAGScheduler.rollbackSucceedingStages

  /**
   * The ids of the shuffles that each shuffle is computed from. An entry outlives its stage, as the
   * outputs do, and goes with them when the dependency is garbage collected.
   */
  private val shuffleInputs = new mutable.WeakHashMap[ShuffleDependency[_, _, _], Set[Int]]

  /** Drops the outputs that derive from this shuffle and belong to no stage of an active job. */
  private def rollbackShufflesOfEndedJobs(shuffleId: Int, visited: HashSet[Int]): Unit = {
    for ((reader, inputs) <- shuffleInputs.toList) {
      if (inputs.contains(shuffleId) && visited.add(reader.shuffleId)) {
        if (!shuffleIdToMapStage.contains(reader.shuffleId) &&
            mapOutputTracker.getNumAvailableOutputs(reader.shuffleId) > 0) {
          mapOutputTracker.unregisterAllMapAndMergeOutput(reader.shuffleId)
          reader.newShuffleMergeState()
        }
        rollbackShufflesOfEndedJobs(reader.shuffleId, visited)
      }
    }
  }
