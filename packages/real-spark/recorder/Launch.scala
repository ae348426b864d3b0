package org.apache.spark.scheduler

/** One run of a task. Task sets are numbered from 0 as they are submitted. */
private[scheduler] class Launch(
    val id: Long, val ref: Ref, val taskSet: Int, val executor: String,
    val isMapTask: Boolean, val speculative: Boolean, val isRandom: Boolean, val reads: Reads) {
  var askedToStop = false
  var succeeded = false
  /** Whether the map output that it wrote is gone. */
  var filesGone = false

  /** The same for two runs only if they wrote the same rows. */
  def checksum: Long = if (isRandom) Reads.combine(reads.checksum, id + 1) else reads.checksum
}

/** A map output that a task needs, and the run that was registered for it when the task launched. */
private[scheduler] case class Input(stage: Int, partition: Int, run: Option[Launch])

/** What a task fetches. It does so at launch. */
private[scheduler] class Reads(val inputs: List[Input]) {
  /** The first input that was not registered, or whose files were gone. With one, the task cannot really succeed. */
  val unreadable: Option[Input] = inputs.find(_.run.forall(_.filesGone))

  private def runs: List[Launch] = inputs.flatMap(_.run)
  lazy val checksum: Long = runs.foldLeft(0L)((sum, run) => Reads.combine(sum, run.checksum))

  /** The runs of random partitions from which these rows derive. */
  lazy val randomRuns: Set[Launch] =
    if (unreadable.isDefined) Set.empty
    else runs.map(_.reads).distinct.flatMap(_.randomRuns).toSet ++
      runs.filter(run => run.isRandom && run.reads.unreadable.isEmpty)
}

private[scheduler] object Reads {
  val Nothing = new Reads(Nil)

  /** Rows that derive from nothing random sum to 0. */
  def combine(sum: Long, next: Long): Long = if (next == 0) sum else new java.util.SplittableRandom(sum * 31 + next).nextLong()

  /** Whether these runs, taken together, derive from two runs of one random partition. */
  def mix(runs: List[Launch]): Boolean = {
    val sources = runs.map(_.reads).distinct.flatMap(_.randomRuns).distinct
    sources.map(run => (run.ref.stage, run.ref.partition)).distinct.size < sources.size
  }
}
