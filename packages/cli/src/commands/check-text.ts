import { faultNamed, isBefore, nearestFix, RELEASES } from "@stagelab/faults";
import type { FaultStatus } from "@stagelab/real-spark";
import { counted } from "@stagelab/scheduler";
import { table, wrap } from "../layout.js";
import { commandLine } from "../terminal.js";

export interface CheckedBuild {
  /** Such as "from Maven". */
  readonly origin: string;
  readonly sparkVersion: string;
  readonly faults: readonly FaultStatus[];
}

interface Change {
  readonly id: string;
  readonly status: FaultStatus["status"];
  readonly against: FaultStatus["status"];
}

const STATUSES = ["present", "untested", "absent"] as const;

const nameOf = ({ sparkVersion, origin }: CheckedBuild): string => `Spark ${sparkVersion} ${origin}`;

function adviceOn(found: FaultStatus, release: string): string[] {
  if (found.status === "absent") return [];
  if (found.status === "untested") return [`Not tested: ${found.reason}.`];
  const fault = faultNamed(found.id);
  const { workaround } = fault;
  const fixedIn = nearestFix(fault, release);
  const fix = fixedIn ? `Fixed in ${fixedIn}.` : `Open in ${RELEASES.at(-1)}.`;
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

export function changesBetween(build: CheckedBuild, other: CheckedBuild): Change[] {
  return build.faults.flatMap(({ id, status }, index) => {
    const against = (other.faults[index] as FaultStatus).status;
    return status === against ? [] : { id, status, against };
  });
}

function verdictOn(changes: readonly Change[], build: CheckedBuild, other: CheckedBuild): string {
  if (changes.length === 0) return "No fault's status differs.";
  const count = (status: Change["status"], against: Change["status"]): number =>
    changes.filter((change) => change.status === status && change.against === against).length;
  const [onlyInBuild, onlyInOther] = [count("present", "absent"), count("absent", "present")];
  if (!isBefore(build.sparkVersion, other.sparkVersion))
    return `In --jars, ${counted(onlyInOther, "fault")} went and ${onlyInBuild} appeared.`;
  const untested = count("untested", "present");
  return (
    `An upgrade to ${other.sparkVersion} would cure ${counted(onlyInBuild, "fault")} and bring ${onlyInOther}.` +
    (untested > 0 ? ` It also has ${untested} that could not be tested on ${build.sparkVersion}.` : "")
  );
}

/** Only the faults whose status differs. */
export function describeChanges(build: CheckedBuild, other: CheckedBuild, width: number): string {
  const changes = changesBetween(build, other);
  const rows = changes.map(({ id, status, against }) => [id, status, against, faultNamed(id).title]);
  const summary = [
    `--jars is ${nameOf(build)}: ${tally(build)}.`,
    `--against is ${nameOf(other)}: ${tally(other)}.`,
    verdictOn(changes, build, other),
  ];
  const changed =
    changes.length > 0 ? [table([["fault", "--jars", "--against", "what happens"], ...rows], width)] : [];
  return [...changed, wrap(summary.join("\n"), width).join("\n")].join("\n\n");
}
