// @replace TaskSetManager.executorLost 4eaec850 words 4-4
info.successful

// @after TaskSetManager.executorLost fc739125
        // A copy that failed here has no output to lose, and has left copiesRunning already.
