import type { Pipe } from "@stagelab/scheduler";
import type { Key, MapStage, TaskContext } from "./job.js";
import { isDiskFull } from "./job-error.js";
import { packError } from "./packed-error.js";
import { nameOf, type Plan, type PlannedStage, stageOf } from "./plan.js";
import { type Locations, NOWHERE, type Setup, type TaskProblem } from "./protocol.js";
import { glimpse, readBlocks, ShuffleWriter, shufflePath } from "./shuffle-file.js";
import { ValueReader, type ValueWriter } from "./value-codec.js";

type Outcome = TaskProblem | undefined;

/** What one task has done with its inputs. */
interface Reads {
  readonly open: Generator<unknown>[];
  /** Kept here because a task that catches the error has still missed part of its input. */
  fetchFailure?: TaskProblem;
}

const NO_INPUTS = Object.freeze({});

const failed = (error: unknown): TaskProblem => ({ kind: "failed", error: packError(error) });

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
  run(id: number, attempt: number, partition: number, results: ValueWriter): Outcome | Promise<Outcome> {
    const stage = stageOf(this.plan, id);
    const task = { partition, attempt, executor: this.setup.executor, inputs: NO_INPUTS, pipe: this.pipe };
    if (stage.inputs.length === 0) return this.compute(id, task, results);
    return this.computeFromInputs(id, stage, task, results);
  }

  private async computeFromInputs(
    id: number,
    stage: PlannedStage,
    task: TaskContext,
    results: ValueWriter,
  ): Promise<Outcome> {
    const reads: Reads = { open: [] };
    const inputs = stage.inputs.map(({ name, stage: mapStage }) => {
      const start = (): Generator<[Key, unknown]> => {
        const records = this.readRecords(mapStage, task.partition, reads);
        reads.open.push(records);
        return records;
      };
      return [name, { [Symbol.iterator]: start }];
    });
    const outcome = await this.compute(id, { ...task, inputs: Object.fromEntries(inputs) }, results, reads);
    for (const records of reads.open) records.return(undefined);
    return reads.fetchFailure ?? outcome;
  }

  private compute(
    id: number,
    task: TaskContext,
    results: ValueWriter,
    reads?: Reads,
  ): Outcome | Promise<Outcome> {
    const { definition, reducers } = stageOf(this.plan, id);
    if (definition.kind === "map") {
      const path = shufflePath(this.setup.scratch, task.executor, id, task.partition);
      return writeMapOutput(definition, task, new ShuffleWriter(path, reducers), results, reads);
    }
    try {
      const result = definition.run(task);
      if (isThenable(result)) return writeWhenDone(result, results);
      results.write(result);
      return undefined;
    } catch (error) {
      return failed(error);
    }
  }

  private *readRecords(mapStage: number, reducer: number, reads: Reads): Generator<[Key, unknown]> {
    const holders = this.locations.get(mapStage) as Locations;
    // As in Spark, a task that is told of a missing output fails before it reads any.
    let partition = holders.indexOf(NOWHERE);
    try {
      if (partition >= 0) throw new Error("no executor holds it");
      for (partition = 0; partition < holders.length; partition++) {
        const path = shufflePath(this.setup.scratch, holders[partition] as number, mapStage, partition);
        for (const block of readBlocks(path, reducer)) {
          for (const values = new ValueReader(block); !values.done; )
            yield [values.read() as Key, values.read()];
        }
      }
    } catch (cause) {
      const output = `output ${partition} of stage "${nameOf(this.plan, mapStage)}"`;
      const error = new Error(`${output} cannot be fetched: ${(cause as Error).message}`, { cause });
      const holder = holders[partition];
      const blamed = holder === NOWHERE ? undefined : { partition, executor: String(holder) };
      reads.fetchFailure ??= { kind: "fetchFailed", mapStage, blamed, error: packError(error) };
      throw error;
    }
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
  stage: MapStage<Key, unknown>,
  task: TaskContext,
  writer: ShuffleWriter,
  results: ValueWriter,
  reads: Reads | undefined,
): Promise<Outcome> {
  try {
    const records = await stage.run(task);
    if (!isIterable(records)) {
      throw new TypeError(`a map stage must yield or return [key, value] pairs, not ${glimpse(records)}`);
    }
    if (Symbol.asyncIterator in records) for await (const record of records) writer.add(record);
    else for (const record of records) writer.add(record);
    // The file could replace a whole one from an earlier attempt, which other tasks still read.
    if (reads?.fetchFailure) throw new Error("the input is incomplete");
    writer.commit();
    results.write(undefined);
    return undefined;
  } catch (error) {
    writer.discard();
    const { writeError } = writer;
    return writeError && isDiskFull(writeError)
      ? { kind: "diskFull", error: packError(writeError) }
      : failed(error);
  }
}
