package org.apache.spark.scheduler

/** Runs what a script has left, with no more faults. docs/scenarios.md gives the rules. */
private[scheduler] class Drain(spark: ScriptedSpark, jobs: Jobs, executors: Executors, journal: Journal) {
  import spark.queues

  private val Cores = 10000
  /** One for each locality level. */
  private val MostWaits = 4
  private val mostRounds = 100 * jobs.specs.size * spark.stages.sizes.map(size => (size + Cores - 1) / Cores).sum
  private val readsMatter = spark.stages.anyIsRandom

  /** Returns false if tasks were still launching long after any job of this size would have ended. */
  def until(done: => Boolean): Boolean = {
    for (executor <- executors.registered.toList if executors.dead(executor) && !done) journal.lose(executor, "crash")
    List("results", "dag").foreach { queue => queues.setPaused(queue, false); queues.settle() }
    var rounds = 0
    var waits = 0
    while (!done && waits <= MostWaits && rounds < mostRounds) {
      queues.fireTimers()
      queues.settle()
      executors.registered.foreach(executor => if (!done) journal.offer(executor, Cores, allFree = true))
      val running = executors.running.toList
      if (running.nonEmpty) {
        rounds += 1
        waits = 0
        (if (readsMatter) running else running.sortBy(_.ref.key)).foreach(task => if (!done) end(task))
      } else {
        waits += (if (spark.localityWaitMs > 0) 1 else MostWaits + 1)
        spark.clock.advance(spark.localityWaitMs)
      }
    }
    done || rounds < mostRounds
  }

  private def end(task: Launch): Unit = task.reads.unreadable.filter(_ => readsMatter) match {
    case Some(input) => executors.fetchFail(task, input.stage, input.run.map(input.partition -> _.executor))
    case None => executors.succeed(task)
  }
}
