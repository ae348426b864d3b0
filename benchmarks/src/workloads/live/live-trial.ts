import assert from "node:assert/strict";
import { JobError, type Progress, runJob } from "@stagelab/runtime";
import type { Ending, Trial } from "../workload.js";
import job, { count, type WordCount, wordsOf } from "./live-word-count-job.js";

type Executors = ReadonlyMap<string, { readonly pid: number; readonly directory: string }>;

function endingOf(error: unknown): Ending {
  if (!(error instanceof JobError)) throw error;
  const { failure, message } = error;
  if (failure.kind === "hung") {
    return { outcome: "hung", stranded: failure.hang.stuck.flatMap(({ stranded }) => stranded).length };
  }
  if (failure.kind !== "taskFailures" && failure.kind !== "stageAttempts") throw error;
  return { outcome: "aborted", detail: message };
}

/** Runs the word count on two executors. `strike` sees each event until it says that it has caused its fault. */
export async function liveTrial(
  variant: string,
  params: WordCount,
  strike: (event: Progress, executors: Executors) => boolean,
): Promise<Trial> {
  const executors = new Map<string, Progress & { type: "executorStarted" }>();
  let struck = false;
  const onProgress = (event: Progress): void => {
    if (event.type === "executorStarted") executors.set(event.executor, event);
    struck ||= strike(event, executors);
  };
  const startedAt = performance.now();
  const result = await runJob(job, { params, variant, executors: 2, onProgress }).catch(endingOf);
  const ms = performance.now() - startedAt;
  assert(struck, "the job ended before its fault");
  if (!Array.isArray(result)) return { ...result, ms };
  const words = Array.from({ length: params.documents }, (_, document) => wordsOf(document)).flat();
  assert.deepEqual(result.flat().sort(), [...count(words)].sort());
  return { outcome: "finished", ms };
}
