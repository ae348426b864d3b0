import type { Task } from "@stagelab/scheduler";
import type { Harness } from "../harness/harness.js";
import type { StageShape } from "../harness/shuffle-reads.js";
import type { ShuffleRead, TaskRun } from "../harness/task-runs.js";
import type { ScenarioJob } from "../scenario/schema.js";
import { byName, formatTask, formatTasks } from "../scenario/task-list.js";
import type { Violation } from "./violation.js";

interface Result extends Pick<Task, "taskSet" | "copy"> {
  /** The step at which the result was accepted, or undefined if that was during the drain. */
  readonly step: number | undefined;
}

const keyOf = ({ stage, partition }: Task): string => `${stage}:${partition}`;
const LISTS_SHOWN = 6;

/** Yields `run` and the upstream runs that it depends on, if random data reached them. Skips the reads in `seen`. */
function* lineageOf(run: TaskRun, seen: Set<ShuffleRead>): Generator<TaskRun> {
  const stack = [run];
  for (let next = stack.pop(); next; next = stack.pop()) {
    // Skip a task that a script made succeed without its input: the scheduler is not to blame for that.
    if (next.fetchFailure || next.checksum === 0) continue;
    yield next;
    for (const read of next.reads) {
      if (seen.has(read)) continue;
      seen.add(read);
      for (const input of read.runs) stack.push(input as TaskRun);
    }
  }
}

/** The results that depend on the output of `source`, directly or through other stages. */
function readersOf(source: TaskRun, results: readonly TaskRun[]): TaskRun[] {
  const tainted = new Set<ShuffleRead>();
  const derives = (run: TaskRun): boolean =>
    run === source || (!run.fetchFailure && run.reads.some((read) => tainted.has(read)));
  const seen = new Set<ShuffleRead>();
  for (const result of results) Array.from(lineageOf(result, seen));
  for (const read of [...seen].sort((a, b) => a.mapStage - b.mapStage)) {
    if (read.runs.some((run) => derives(run as TaskRun))) tainted.add(read);
  }
  return results.filter(derives);
}

function listOf(runs: readonly TaskRun[]): string {
  const lists = formatTasks(runs.map(({ task }) => task).sort(byName));
  return lists.slice(0, LISTS_SHOWN).join(" and ") + (lists.length > LISTS_SHOWN ? " and others" : "");
}

/** Checks that no successful job used two different runs of one random task, which loses some rows and repeats others. */
export class MixedOutputs {
  /** By stage and partition: the accepted run, in order of acceptance. */
  private readonly accepted: Map<number, Result>[] = [];

  constructor(private readonly stages: readonly StageShape[]) {}

  /** Called when the scheduler accepts a run. For a result task, that is when the user's program gets the result. */
  handedOver({ task: { stage, partition, taskSet, copy } }: TaskRun, step?: number): void {
    this.accepted[stage] = (this.accepted[stage] ?? new Map()).set(partition, { taskSet, copy, step });
  }

  judge(job: ScenarioJob, harness: Harness, step?: number): Violation | undefined {
    const results = job.mapStageOnly
      ? this.outputsOf(job.stage, harness, step)
      : [...(this.accepted[job.stage]?.values() ?? [])];
    const runs = new Map(results.map((result) => [harness.runs.of(result) as TaskRun, result.step]));
    const seen = new Set<ShuffleRead>();
    const used = new Map<string, TaskRun>();
    for (const result of runs.keys()) {
      for (const run of lineageOf(result, seen)) {
        if (!this.stages[run.task.stage]?.output) continue;
        const other = used.get(keyOf(run.task)) ?? run;
        if (other !== run) return this.explain(job, [other, run], runs, harness);
        used.set(keyOf(run.task), run);
      }
    }
    return undefined;
  }

  private outputsOf(stage: number, { scheduler }: Harness, step: number | undefined): Result[] {
    const outputs: Result[] = [];
    for (let partition = 0; partition < (this.stages[stage]?.partitions ?? 0); partition++) {
      const run = scheduler.outputRun(stage, partition);
      if (run) outputs.push({ taskSet: run.taskSet, copy: run.copy, step });
    }
    return outputs;
  }

  private explain(
    job: ScenarioJob,
    pair: [TaskRun, TaskRun],
    /** The job's results in order of acceptance, each with the step at which it was accepted. */
    results: ReadonlyMap<TaskRun, number | undefined>,
    { settings }: Harness,
  ): Violation {
    const [first, second] = pair.sort((a, b) => a.serial - b.serial);
    const { stage, partition } = first.task;
    const noun = job.mapStageOnly ? "output" : "result";
    const order = [...results.keys()];
    const readers = [first, second].map((source) => readersOf(source, order));
    const [firstAccepted, lastAccepted] = readers
      .map(([run]) => run as TaskRun)
      .sort((a, b) => order.indexOf(a) - order.indexOf(b)) as [TaskRun, TaskRun];
    const use = (run: TaskRun, which: 0 | 1): string =>
      `The ${which ? "later" : "earlier"} run (task ${formatTask(run.task)} on executor ${run.executor.id}) went into the ${noun} of ${listOf(readers[which] as TaskRun[])}.`;
    const acceptance = (run: TaskRun): string => {
      const step = results.get(run);
      return `${formatTask(run.task)} was accepted ${step === undefined ? "after the last step" : `at step ${step}`}`;
    };
    const explanation = [
      `Job ${job.id} succeeded with a wrong result. Stage ${stage} is random, and the job used two different runs of its partition ${partition}, so some rows are lost and others repeated.`,
      use(first, 0),
      use(second, 1),
      firstAccepted === lastAccepted
        ? `That became certain when the ${noun} of ${acceptance(lastAccepted)}.`
        : `The ${noun} of ${acceptance(firstAccepted)}, and the mix became certain when that of ${acceptance(lastAccepted)}.`,
    ].join("\n");
    const where =
      firstAccepted === lastAccepted
        ? `one ${noun} derives from both runs`
        : `two ${noun}s derive from different runs`;
    const declared =
      this.stages[stage]?.output === "indeterminate" ? "an indeterminate" : "an undeclared random";
    const despite = settings.checksumRetry ? ", despite checksum retry" : "";
    return { kind: "mixed-outputs", reason: `${where} of ${declared} stage${despite}`, explanation };
  }
}
