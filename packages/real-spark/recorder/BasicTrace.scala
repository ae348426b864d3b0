package org.apache.spark.scheduler

/** One job, one executor a host, and three kinds of fault: an exception, a fetch failure and a crash. */
private[scheduler] class BasicTrace(seed: Int, faults: Range) extends Trace("random", seed) {
  protected def hostOfNew(executor: Int): String = s"127.0.0.${10 + executor}"

  protected def setUp(): Unit = {
    if (oneIn(5)) conf.put("spark.shuffle.service.enabled", "true")
    pick(BasicTrace.shapes).foreach(parents => addStage(parents, between(2, 6)))
    (1 to between(2, 3)).foreach(_ => addInitialExecutor())
  }

  protected def takeSteps(): Unit = {
    // Each fault falls due after a number of task successes.
    var due = List.fill(between(faults.head, faults.last))(between(1, run.spark.stages.sizes.sum - 1)).sorted
    keepChoosing {
      choice(launchable > 0, 3)(offer(_ => ())) ++
        choice(running.nonEmpty, 3)(finish(pick(running))) ++
        choice(run.queues.timers > 0, 3)(play("resubmit")(_ => ())) ++
        choice(running.nonEmpty && due.headOption.exists(_ <= successes), 6) { due = due.tail; fault() }
    }
  }

  private def fault(): Unit = between(0, 9) match {
    case 0 | 1 => endTask("fail", pick(running))(_ => ())
    case n if n < 6 && readers.nonEmpty => val task = pick(readers); fetchFail(task, pick(task.reads.inputs))
    case _ => play("lose")(_.put("executor", pick(alive))); keepTwoExecutors()
  }
}

private[scheduler] object BasicTrace {
  /** The parents of each stage. */
  val shapes: List[List[List[Int]]] = List(
    List(Nil, List(0)),
    List(Nil, List(0), List(1)),
    List(Nil, List(0), List(1)),
    List(Nil, List(0), List(1), List(2)),
    List(Nil, List(0), List(0), List(1, 2)),
    List(Nil, Nil, List(0, 1), List(2)))
}
