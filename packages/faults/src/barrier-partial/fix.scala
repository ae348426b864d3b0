// @before DAGScheduler.submitMissingTasks 45f3cd7a
    stage match {
      case sms: ShuffleMapStage
          if sms.rdd.isBarrier() && !sms.isAvailable && sms.numAvailableOutputs > 0 =>
        // Barrier tasks wait for each other, so an attempt must have them all.
        mapOutputTracker.unregisterAllMapAndMergeOutput(sms.shuffleDep.shuffleId)
      case _ =>
    }
