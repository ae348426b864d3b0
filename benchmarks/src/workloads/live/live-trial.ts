import assert from "node:assert/strict";
import { JobError, type Progress, type RunOptions, runJob } from "@stagelab/runtime";
import type { Ending, Trial } from "../workload.js";
import job, { count, type WordCount, wordsOf } from "./live-word-count-job.js";

type Executors = ReadonlyMap<string, { readonly pid: number; readonly directory: string }>;

/** Sees each event until it says that it has caused its fault. */
type Strike = (event: Progress, executors: Executors) => boolean;

function endingOf(error: unknown): Ending {
  if (!(error instanceof JobError)) throw error;
  const { failure, message } = error;
  if (failure.kind === "hung") {
    return { outcome: "hung", stranded: failure.hang.stuck.flatMap(({ stranded }) => stranded).length };
  }
  if (!["taskFailures", "stageAttempts", "indeterminate"].includes(failure.kind)) throw error;
  return { outcome: "aborted", detail: message };
}

/** Kills the executor that finishes that many tasks of the stage. */
export const killAfter =
  (stage: string, finished: number): Strike =>
  (event, executors) => {
    if (event.type !== "taskFinished" || event.stage !== stage || event.finished < finished) return false;
    const victim = executors.get(event.executor);
    return victim !== undefined && process.kill(victim.pid, "SIGKILL");
  };

/** Runs a job on two executors. */
export async function liveTrial<Row>(
  variant: string,
  start: (options: RunOptions) => Promise<Row[][]>,
  judge: (rows: Row[]) => Ending,
  strike: Strike,
): Promise<Trial> {
  const executors = new Map<string, Progress & { type: "executorStarted" }>();
  let struck = false;
  const onProgress = (event: Progress): void => {
    if (event.type === "executorStarted") executors.set(event.executor, event);
    struck ||= strike(event, executors);
  };
  const startedAt = performance.now();
  const result = await start({ variant, executors: 2, onProgress }).catch(endingOf);
  const ms = performance.now() - startedAt;
  assert(struck, "the job ended before its fault");
  return { ...(Array.isArray(result) ? judge(result.flat()) : result), ms };
}

export function wordCountTrial(variant: string, params: WordCount, strike: Strike): Promise<Trial> {
  const judge = (counts: [string, number][]): Ending => {
    const words = Array.from({ length: params.documents }, (_, document) => wordsOf(document)).flat();
    assert.deepEqual(counts.sort(), [...count(words)].sort());
    return { outcome: "finished" };
  };
  return liveTrial(variant, (options) => runJob(job, { ...options, params }), judge, strike);
}
