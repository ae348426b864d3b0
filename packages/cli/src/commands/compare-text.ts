import { faultNamed, isBefore } from "@stagelab/faults";
import { curedIn, type FaultStatus } from "@stagelab/real-spark";
import { counted } from "@stagelab/scheduler";
import type { Playback, Regression, Regressions } from "@stagelab/simulator";
import { describeFinding, type Saved } from "../findings.js";
import { table, wrap } from "../layout.js";
import { describeOutcome } from "../runs/outcome-text.js";

/** One of the two builds. */
export interface Side {
  /** A word for the head of its column. */
  readonly label: string;
  readonly name: string;
  readonly sparkVersion: string;
  readonly faults: readonly FaultStatus[];
}

export interface Verdict {
  readonly build: Side;
  readonly other: Side;
  readonly comparison: Regressions;
  readonly regressions: readonly Saved<Regression>[];
  readonly price: readonly Saved<Regression>[];
  readonly stopped: boolean;
  readonly passedOver: readonly string[];
  /** Those with which `stagelab run` plays on `build`. */
  readonly replayFlags: readonly string[];
}

interface Change {
  readonly id: string;
  readonly status: FaultStatus["status"];
  readonly against: FaultStatus["status"];
}

const MARKDOWN_WIDTH = 100;
const NOT_JUDGED =
  "Not judged: accumulators and metrics, speed, cached RDDs, the size of results, output commits, executor exclusion, push-based shuffle, shutdown, and all that runs on executors.";
const PRICE =
  "A cost that is the price of a cure is not counted as a regression. Here the other build does better only by luck, or by risking a hang, a crash or a wrong result:";

export function changesBetween(build: Side, other: Side): Change[] {
  return build.faults.flatMap(({ id, status }, index) => {
    const against = (other.faults[index] as FaultStatus).status;
    return status === against ? [] : { id, status, against };
  });
}

function headline({ regressions, stopped }: Verdict): string {
  if (regressions.length > 0) return counted(regressions.length, "regression");
  return stopped ? "No verdict: stopped early" : "No regression";
}

function summary({ build, other, regressions, stopped }: Verdict): string {
  const [cured, brought] = [curedIn(build, other), curedIn(other, build)];
  const worse =
    regressions.length > 0
      ? "does worse than"
      : stopped
        ? "has so far done no worse than"
        : "did no worse than";
  const sentences = [`${build.name} ${worse} ${other.name}.`];
  if (isBefore(build.sparkVersion, other.sparkVersion)) {
    const untested = changesBetween(build, other).filter(
      ({ status, against }) => status === "untested" && against === "present",
    );
    sentences.push(
      `An upgrade to ${other.sparkVersion} would cure ${counted(brought.length, "fault")} and bring ${cured.length}.`,
    );
    if (untested.length > 0)
      sentences.push(`It also has ${untested.length} that could not be tested on ${build.sparkVersion}.`);
  } else {
    if (brought.length > 0) sentences.push(`It has ${brought.join(", ")}, which the other does not.`);
    // Breaking the scheduler can remove a fault's symptom too, so only a sound build gets the credit.
    if (regressions.length === 0)
      sentences.push(cured.length > 0 ? `It cures ${cured.join(", ")}.` : "It cures no known fault.");
  }
  return sentences.join(" ");
}

function coverage({ comparison, passedOver }: Verdict): string[] {
  const { scenarios, runs, differing, seconds } = comparison;
  const played = `Both builds played ${counted(scenarios, "scenario")} and ${counted(runs, "random schedule")} (${seconds.toFixed(1)} s).`;
  return [
    `${played} ${differing > 0 ? `They differed in ${differing}.` : "They did the same in every one, so nothing here may reach what differs between them."}`,
    ...(passedOver.length > 0
      ? [`Passed over, since only spark-core's Scala is compiled: ${passedOver.join(", ")}.`]
      : []),
    NOT_JUDGED,
  ];
}

function changeRows({ build, other }: Verdict): string[][] {
  const rows = changesBetween(build, other).map(({ id, status, against }) => {
    const untested = [...build.faults, ...other.faults].find(
      (each) => each.id === id && each.status === "untested",
    );
    const reason = untested?.status === "untested" ? `\nNot tested: ${untested.reason}.` : "";
    return [id, status, against, faultNamed(id).title + reason];
  });
  return rows.length > 0 ? [["fault", build.label, other.label, "what happens"], ...rows] : [];
}

function describeRegression(
  regression: Saved<Regression>,
  { build, other, replayFlags }: Verdict,
  width: number,
): string {
  const ending = ({ label }: Side, play: Playback | undefined): string =>
    `${label}: ${play ? describeOutcome(play) : "never returns"}`;
  const endings = [ending(build, regression.plays.subject), ending(other, regression.plays.against)];
  return describeFinding(regression, replayFlags, width, endings);
}

export function verdictAsText(verdict: Verdict, width: number): string {
  const prose = (text: string): string => wrap(text, width).join("\n");
  const described = (each: Saved<Regression>): string => describeRegression(each, verdict, width);
  const rows = changeRows(verdict);
  return [
    prose(`${headline(verdict)}. ${summary(verdict)}`),
    ...verdict.regressions.map(described),
    ...(rows.length > 0 ? [table(rows, width)] : []),
    ...verdict.price.flatMap((each) => [prose(PRICE), described(each)]),
    prose(coverage(verdict).join("\n")),
  ].join("\n\n");
}

/** Paths and Spark's messages stay text: they make no link, tag, mention or table cell. */
const escaped = (text: string): string =>
  text
    .replace(/[\\`*_[\]<>|#~&$]/g, "\\$&")
    .replaceAll("@", "@&#8203;")
    .replaceAll("\n", " ");

function fenced(text: string): string {
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}text\n${text}\n${fence}`;
}

export function verdictAsMarkdown(verdict: Verdict): string {
  const described = (each: Saved<Regression>): string =>
    fenced(describeRegression(each, verdict, MARKDOWN_WIDTH));
  const [head, ...rows] = changeRows(verdict).map(
    (cells) => `| ${cells.map((cell) => escaped(cell.replace("\n", ". "))).join(" | ")} |`,
  );
  return [
    `### stagelab: ${headline(verdict).toLowerCase()}`,
    escaped(summary(verdict)),
    ...verdict.regressions.map(described),
    ...(head ? [[head, "|---|---|---|---|", ...rows].join("\n")] : []),
    ...verdict.price.flatMap((each) => [PRICE, described(each)]),
    ...coverage(verdict).map(escaped),
  ].join("\n\n");
}
