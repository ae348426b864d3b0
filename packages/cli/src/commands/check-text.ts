import { faultNamed, nearestFix, RELEASES } from "@stagelab/faults";
import type { FaultStatus } from "@stagelab/real-spark";
import { table, wrap } from "../layout.js";
import { commandLine } from "../terminal.js";

interface CheckedBuild {
  /** Such as "from Maven". */
  readonly origin: string;
  readonly sparkVersion: string;
  readonly faults: readonly FaultStatus[];
}

const STATUSES = ["present", "untested", "absent"] as const;

const nameOf = ({ sparkVersion, origin }: CheckedBuild): string => `Spark ${sparkVersion} ${origin}`;

function adviceOn(found: FaultStatus, release: string): string[] {
  if (found.status === "absent") return [];
  if (found.status === "untested") return [`Not tested: ${found.reason}.`];
  const fault = faultNamed(found.id);
  const { workaround } = fault;
  const fixedIn = nearestFix(fault, release);
  const fix = fixedIn ? `Fixed in ${fixedIn}.` : `Open in ${RELEASES.at(-1)}; see stagelab patch.`;
  return [workaround ? `${fix} Workaround: ${workaround}` : fix];
}

function tally({ faults: found }: CheckedBuild): string {
  return STATUSES.map((status) => `${found.filter((each) => each.status === status).length} ${status}`).join(
    ", ",
  );
}

/** Every fault, those present first. `replayFlags` are those with which `stagelab run` plays on this build. */
export function describeFaults(build: CheckedBuild, replayFlags: readonly string[], width: number): string {
  const sorted = STATUSES.flatMap((status) => build.faults.filter((found) => found.status === status));
  const rows = sorted.map((found) => {
    const { id, symptom, title } = faultNamed(found.id);
    return [id, found.status, symptom, [title, ...adviceOn(found, build.sparkVersion)].join("\n")];
  });
  const [first] = sorted;
  const hint =
    first?.status === "present"
      ? [`To watch ${first.id} happen: ${commandLine(["run", first.scenario, ...replayFlags])}`]
      : [];
  const summary = [...wrap(`${nameOf(build)}: ${tally(build)}.`, width), ...hint].join("\n");
  return `${table([["fault", "status", "symptom", "what happens"], ...rows], width)}\n\n${summary}`;
}
