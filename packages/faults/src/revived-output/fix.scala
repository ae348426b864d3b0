// @replace MapOutputTracker.updateMapOutput 8ed35347 words 5-5
&& !discardedMapIds.contains(mapId) &&

// @after MapOutputTracker.updateMapOutput

  /** Outputs that must be computed again, even if their files turn up on another executor. */
  private[this] val discardedMapIds = new scala.collection.mutable.HashSet[Long]

  /** Unregisters every map output, and keeps a migration from bringing any of them back. */
  def discardAllOutputs(): Unit = withWriteLock {
    removeOutputsByFilter(_ => true)
    discardedMapIds.clear()
    discardedMapIds ++= mapStatusesDeleted.iterator.filter(_ != null).map(_.mapId)
  }

// @replace MapOutputTracker.unregisterAllMapAndMergeOutput d3cb11ed
    shuffleStatus.discardAllOutputs()
