// @before DAGScheduler.cancelRunningIndependentStages 37b3d916
          // So may a stage whose failure was not counted, because of a decommissioned executor.
          val hasFailed = stage.latestInfo.failureReason.isDefined

// @replace DAGScheduler.cancelRunningIndependentStages 37b3d916 words 3-3
|| hasFailed ||
