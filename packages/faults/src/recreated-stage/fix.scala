// @after DAGScheduler.createShuffleMapStage e0997710

    if (mapOutputTracker.containsShuffle(shuffleDep.shuffleId)) {
      // An earlier job has had a stage for this shuffle, and its outputs may have been read. Any
      // run of this stage is then a retry, and only an attempt after 0 is checked for a rollback.
      stage.increaseAttemptIdOnFirstSkip()
    }
