import type { Pipe } from "@stagelab/scheduler";
import type { Key, MapStage, TaskContext } from "../api/job.js";
import { isDiskFull } from "../api/job-error.js";
import { nameOf, type Plan, type PlannedStage, stageOf } from "../api/plan.js";
import { type Locations, NOWHERE, type Setup, type TaskProblem } from "../protocol/messages.js";
import { packError } from "../protocol/packed-error.js";
import type { TaskRange } from "../protocol/task-ranges.js";
import { outputStem, readBlocks, runPath, ShuffleFile } from "../shuffle/shuffle-file.js";
import { glimpse, ShuffleWriter } from "../shuffle/shuffle-writer.js";
import { TaskInput } from "../shuffle/task-input.js";
import { UnsendableError } from "../values/format.js";
import type { ValueWriter } from "../values/value-writer.js";

export type Outcome = TaskProblem | undefined;

export class FetchError extends Error {
  constructor(
    message: string,
    cause: unknown,
    readonly taskHasEnded: () => boolean,
  ) {
    super(message, { cause });
  }
}

/** What one task has done with its inputs. */
interface Reads {
  readonly open: Generator<Buffer>[];
  /** Kept here because a task that catches the error has still missed part of its input. */
  fetchFailure?: TaskProblem;
  ended?: true;
}

const NO_INPUTS = Object.freeze({});

function failed(error: unknown): TaskProblem {
  return { kind: error instanceof UnsendableError ? "unsendable" : "failed", error: packError(error) };
}

const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as Partial<PromiseLike<unknown>> | undefined)?.then === "function";

const isIterable = (value: unknown): boolean =>
  typeof value === "object" && value !== null && (Symbol.iterator in value || Symbol.asyncIterator in value);

/** Runs tasks in an executor. */
export class TaskRunner {
  readonly locations = new Map<number, Locations>();

  constructor(
    private readonly setup: Setup,
    private readonly plan: Plan,
    private readonly pipe: Pipe,
  ) {}

  /** Writes one value to `results` if the task succeeds. A task that needs no promise is given none. */
  run(range: TaskRange, offset: number, results: ValueWriter): Outcome | Promise<Outcome> {
    const { definition, inputs } = this.plan[range.stage] as PlannedStage;
    const task: TaskContext = {
      partition: range.partition + offset,
      attempt: range.attempt,
      executor: this.setup.executor,
      inputs: NO_INPUTS,
      pipe: this.pipe,
    };
    if (definition.kind === "map" || inputs.length > 0)
      return this.runWithShuffle(range, offset, task, results);
    return writeResult(definition, task, results);
  }

  private async runWithShuffle(
    range: TaskRange,
    offset: number,
    bare: TaskContext,
    results: ValueWriter,
  ): Promise<Outcome> {
    const id = range.stage;
    const stage = stageOf(this.plan, id);
    const reads: Reads = { open: [] };
    const inputs = stage.inputs.map(({ name, stage: mapStage, firstBlock }) => {
      const runs = this.locations.get(mapStage) as Locations;
      const open = (): Generator<Buffer> => {
        const blocks = this.fetch(mapStage, runs, firstBlock + bare.partition, reads);
        reads.open.push(blocks);
        return blocks;
      };
      const { combine } = stageOf(this.plan, mapStage).definition as MapStage<Key, unknown>;
      return [name, new TaskInput(open, combine)];
    });
    const task = { ...bare, inputs: Object.fromEntries(inputs) };
    let outcome: Outcome;
    if (stage.definition.kind === "result") outcome = await writeResult(stage.definition, task, results);
    else {
      const stem = outputStem(this.setup.scratch, task.executor, id, task.partition);
      const path = runPath(stem, range.taskSet, range.copy + offset);
      outcome = await writeMapOutput(stage, task, new ShuffleFile(stem), path, results);
    }
    for (const blocks of reads.open) blocks.return(undefined);
    reads.ended = true;
    return reads.fetchFailure ?? outcome;
  }

  private *fetch(mapStage: number, runs: Locations, block: number, reads: Reads): Generator<Buffer> {
    const { executor, taskSet, copy } = runs;
    // As in Spark, a task that is told of a missing output fails before it reads any.
    let partition = executor.indexOf(NOWHERE);
    try {
      if (partition >= 0) throw new Error("no executor holds it");
      for (partition = 0; partition < executor.length; partition++) {
        const stem = outputStem(this.setup.scratch, executor[partition] as number, mapStage, partition);
        yield* readBlocks(runPath(stem, taskSet[partition] as number, copy[partition] as number), block);
      }
    } catch (cause) {
      const output = `output ${partition} of stage "${nameOf(this.plan, mapStage)}"`;
      const error = new FetchError(
        `${output} cannot be fetched: ${(cause as Error).message}`,
        cause,
        () => reads.ended === true,
      );
      const holder = executor[partition];
      const blamed = holder === NOWHERE ? undefined : { partition, executor: String(holder) };
      reads.fetchFailure ??= { kind: "fetchFailed", mapStage, blamed, error: packError(error) };
      throw error;
    }
  }
}

function writeResult(
  definition: PlannedStage["definition"],
  task: TaskContext,
  results: ValueWriter,
): Outcome | Promise<Outcome> {
  try {
    const result = definition.run(task);
    if (isThenable(result)) return writeWhenDone(result, results);
    results.write(result);
    return undefined;
  } catch (error) {
    return failed(error);
  }
}

async function writeWhenDone(result: PromiseLike<unknown>, results: ValueWriter): Promise<Outcome> {
  try {
    results.write(await result);
    return undefined;
  } catch (error) {
    return failed(error);
  }
}

async function writeMapOutput(
  stage: PlannedStage,
  task: TaskContext,
  file: ShuffleFile,
  path: string,
  results: ValueWriter,
): Promise<Outcome> {
  try {
    const records = await (stage.definition as MapStage<Key, unknown>).run(task);
    if (!isIterable(records)) {
      throw new TypeError(`a map stage must yield or return [key, value] pairs, not ${glimpse(records)}`);
    }
    const writer = new ShuffleWriter(file, stage);
    if (Symbol.asyncIterator in records) for await (const record of records) writer.add(record);
    else for (const record of records) writer.add(record);
    const checksum = writer.finish();
    file.commit(path);
    results.write(checksum);
    return undefined;
  } catch (error) {
    file.discard();
    const { writeError } = file;
    return writeError && isDiskFull(writeError)
      ? { kind: "diskFull", error: packError(writeError) }
      : failed(error);
  }
}
