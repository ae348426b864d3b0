import type { Cell } from "@stagelab/report";
import { formatCount } from "@stagelab/scheduler";
import { difference } from "../results/noise.js";
import { distinct, hasOutcome, type Result, referenceOf } from "../results/results.js";
import { findWorkload } from "../workloads/catalog.js";
import type { Ending } from "../workloads/workload.js";
import { formatMs, formatRatio } from "./format.js";
import type { Table } from "./table.js";

export const EFFECTS_TITLE = "What each fix cures or saves";

const SYMPTOMS: Partial<Record<Result["outcome"], string>> = {
  hung: "hang",
  aborted: "abort",
  crashed: "crash",
  "error-lost": "lost error",
  "wrong-result": "wrong result",
} satisfies Record<Exclude<Ending["outcome"], "finished">, string>;

type Effect = Exclude<Cell, string>;

const isCure = (result: Result, reference: Result): boolean =>
  result.outcome === "finished" && hasOutcome(reference) && reference.outcome !== "finished";

function effectOf(result: Result, reference: Result, where: string): Effect | undefined {
  if (!hasOutcome(result)) return { text: `has no result in ${where}`, tone: "muted" };
  if (result.outcome === "finished" && reference.outcome === "skipped") {
    const time = formatMs(result.medianMs);
    return { text: `ends ${where} in ${time}, where the scan cannot end in time`, tone: "good" };
  }
  if (!hasOutcome(reference)) return { text: `has nothing to be set against in ${where}`, tone: "muted" };
  if (result.outcome !== reference.outcome) {
    return isCure(result, reference)
      ? { text: `cures the ${SYMPTOMS[reference.outcome]} in ${where}`, tone: "good" }
      : { text: `brings a new ${SYMPTOMS[result.outcome]} in ${where}`, tone: "bad" };
  }
  const change = difference(result, reference);
  if (change !== "faster" && change !== "slower") return undefined;
  const [now, before] = [result.medianMs as number, reference.medianMs as number];
  return {
    text: `makes ${where} ${formatRatio(now, before)}: ${formatMs(now)}, from ${formatMs(before)}`,
    tone: change === "faster" ? "good" : "bad",
  };
}

/** What sets each variant apart from the first, at each workload's largest size. */
export function effectsTable(results: readonly Result[]): Table {
  const sizesOf = (workload: string): number[] =>
    distinct(results.filter((result) => result.workload === workload).map(({ tasks }) => tasks));
  const compared = results.filter(
    (result) =>
      referenceOf(result, results) !== result && result.tasks === Math.max(...sizesOf(result.workload)),
  );
  const explained = new Set<string>();
  const curedAbove = new Set<string>();
  const rows = distinct(compared.map(({ variant }) => variant)).flatMap((variant) => {
    const own = compared.filter((result) => result.variant === variant);
    const cures = own
      .filter((result) => isCure(result, referenceOf(result, results)))
      .map(({ workload }) => workload);
    // A variant with every fix would otherwise repeat the whole table.
    const curesAll = curedAbove.size > 2 && [...curedAbove].every((workload) => cures.includes(workload));
    const effects: Effect[] = curesAll
      ? [{ text: `has all ${curedAbove.size} of the cures above`, tone: "good" }]
      : [];
    for (const result of own) {
      const { workload, tasks } = result;
      const where = sizesOf(workload).length > 1 ? `${workload} at ${formatCount(tasks)} tasks` : workload;
      const effect = effectOf(result, referenceOf(result, results), where);
      if (!effect || (curesAll && curedAbove.has(workload))) continue;
      const detail = explained.has(workload)
        ? undefined
        : `That workload ${findWorkload(workload)?.summary}.`;
      explained.add(workload);
      effects.push({ ...effect, detail });
    }
    for (const workload of cures) curedAbove.add(workload);
    if (effects.length === 0) effects.push({ text: "makes no difference in these workloads", tone: "muted" });
    return effects.map((effect, at) => [at === 0 ? variant : "", effect]);
  });
  const [reference, other] = distinct(compared.map((result) => referenceOf(result, results).variant));
  const against = other === undefined ? reference : "each workload's first variant";
  return {
    title: EFFECTS_TITLE,
    columns: ["variant", `against ${against}`],
    labels: 1,
    figures: false,
    rows,
    notes: [],
  };
}
