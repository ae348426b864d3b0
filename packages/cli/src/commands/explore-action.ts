import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";
import { counted } from "@stagelab/scheduler";
import {
  type ExhaustiveExploration,
  type Exploration,
  exploreExhaustively,
  explore as search,
} from "@stagelab/simulator";
import { loadVariant } from "@stagelab/variants";
import { checkFindingsFolder, describeSearch, saveAndShow } from "../findings.js";
import { interruptedStatus, stopOnInterrupt } from "../interrupt.js";
import { startProgress } from "../progress.js";
import { print, printJson } from "../terminal.js";
import type { ExploreFlags } from "./explore.js";

type Result = Exploration | ExhaustiveExploration;

async function searchWithProgress(
  variant: string,
  flags: ExploreFlags,
  signal: AbortSignal,
): Promise<Result> {
  const progress = startProgress();
  const { against, runs, seed, jobs = availableParallelism(), faults } = flags;
  const label = (findings: number): string => `${variant}: ${counted(findings, "finding")}`;
  const searching = flags.exhaustive
    ? exploreExhaustively(variant, {
        faults,
        signal,
        onProgress: (states, known, findings) => progress.update(states, known, label(findings)),
      })
    : search(variant, {
        against,
        runs,
        seed,
        jobs,
        signal,
        onProgress: (done, total, findings) => progress.update(done, total, label(findings)),
      });
  return searching.finally(progress.stop);
}

function report(
  variant: string,
  result: Result,
  { against, out, json }: ExploreFlags,
  stopped: boolean,
): Promise<void> {
  const pair = against === undefined ? [variant] : [variant, against];
  return saveAndShow(result.findings, out, (findings) => {
    if (json) printJson({ variant, against, ...result, findings, stopped });
    else
      print(
        describeSearch(pair.join(" against "), { ...result, stopped }, findings, [
          "--variant",
          pair.join(","),
        ]),
      );
  });
}

export async function explore(flags: ExploreFlags): Promise<void> {
  // A search has hundreds of warm functions and no hot one. With less inlining, V8 optimises them in half the time.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=250");
  const variants = flags.variant ?? ["patched"];
  for (const variant of variants) await loadVariant(variant);
  checkFindingsFolder(flags.out);
  const signal = stopOnInterrupt();

  for (const variant of variants) {
    const result = await searchWithProgress(variant, flags, signal);
    await report(variant, result, flags, signal.aborted);
    if (result.findings.length > 0) process.exitCode = 1;
    if (!signal.aborted) continue;
    process.exitCode ??= interruptedStatus(signal);
    break;
  }
}
