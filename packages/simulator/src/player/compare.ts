import { type Command, counted, type JobOutcome, type SchedulerEvent } from "@stagelab/scheduler";
import type { Violation } from "../checkers/violation.js";
import type { Harness } from "../harness/harness.js";
import type { Subject } from "../harness/subject.js";
import type { Watcher } from "../harness/watcher.js";
import { mix } from "../random.js";
import type { Scenario, Step } from "../scenario/schema.js";
import { checkPlayable, playScenario } from "./play.js";
import { type DrainStyle, inNameOrder, ScenarioHarness } from "./scenario-harness.js";
import { Transcript } from "./transcript.js";

/** Real ends, in an order that does not depend on the order of launch. */
const FAIR_DRAIN: DrainStyle = { order: inNameOrder, end: undefined };
const SPARE = { op: "add", executor: "spare", host: "127.255.0.1" } as const;

/** What a cluster sees of a run. The order of the launches within one offer makes no difference to it. */
export class Conduct implements Watcher {
  /** Equal for runs that have launched, ended and stopped the same tasks at each event. */
  hash = 0;
  attempts = 0;

  constructor(private readonly losesServices = false) {}

  event(event: SchedulerEvent, harness: Harness): void {
    if (event.type !== "taskEnded") return;
    const { task, end } = event;
    this.hash = mix(mix(this.hash, task.stage), task.partition);
    // A shuffle service that does not answer for a dead executor has gone too.
    const blamed =
      end.kind === "fetchFailed" ? end.blamed && harness.executor(end.blamed.executor) : undefined;
    if (blamed?.dead && this.losesServices) harness.stopShuffleService(blamed.host);
  }

  commands(commands: readonly Command[]): void {
    let sum = 0;
    for (const command of commands) {
      if (command.type === "jobEnded") sum += mix(command.job, command.outcome.kind.charCodeAt(0));
      if (command.type !== "launch") continue;
      const { stage, attempt, partition, copy } = command.task;
      if (copy === 0) this.attempts++;
      sum += mix(mix(stage, attempt), partition);
    }
    if (sum !== 0) this.hash = mix(this.hash, sum | 0);
  }
}

interface Settled {
  readonly hash: number;
  readonly isBroken: boolean;
  readonly outcomes: readonly (JobOutcome | undefined)[];
  readonly attempts: number;
  readonly launches: number;
  /** At the end of the last job, and not asked to stop. */
  readonly leftRunning: number;
  /** Every step, with those of the drain. */
  readonly steps: Step[];
}

function started(scenario: Scenario, subject: Subject, watchers: Watcher[]): ScenarioHarness {
  const harness = new ScenarioHarness(scenario, subject, watchers, true);
  harness.start();
  return harness;
}

/** How many steps mean the same to both, and whether more than the order of launches shows that they differ. */
function sharedSteps(scenario: Scenario, subjects: Subject[]): { count: number; differ: boolean } {
  const [mine, theirs] = subjects.map((subject) => {
    const conduct = new Conduct();
    return { conduct, harness: started(scenario, subject, [conduct]) };
  }) as [Side, Side];
  for (const [index, step] of scenario.steps.entries()) {
    if (mine.harness.ended || theirs.harness.ended) return { count: index, differ: false };
    const before = mine.harness.runs.launches;
    for (const { harness } of [mine, theirs]) harness.play(step);
    if (mine.conduct.hash === theirs.conduct.hash) continue;
    if (step.op !== "offer") return { count: index + 1, differ: true };
    return {
      count: index,
      differ: [mine, theirs].some(({ harness }) => harness.runs.launches - before < step.cores),
    };
  }
  return { count: scenario.steps.length, differ: false };
}

interface Side {
  readonly conduct: Conduct;
  readonly harness: ScenarioHarness;
}

/** Plays the first steps, and then runs every job to its end with no new fault. */
function settle(scenario: Scenario, count: number, subject: Subject): Settled {
  const [conduct, transcript] = [new Conduct(true), new Transcript()];
  const harness = started(scenario, subject, [conduct, transcript]);
  for (const step of scenario.steps.slice(0, count)) harness.play(step);
  if (harness.alive.every(({ dead }) => dead)) harness.play(SPARE);
  while (harness.jobsSubmitted < harness.jobs.length && !harness.crash) {
    harness.hold("dag", false);
    harness.submitNextJob();
  }
  harness.drain(FAIR_DRAIN);
  const leftRunning = harness.running.filter(({ askedToStop }) => !askedToStop).length;
  const isBroken = !harness.ended || !harness.converges(FAIR_DRAIN);
  const { outcomes, runs } = harness;
  const { hash, attempts } = conduct;
  return {
    hash,
    isBroken,
    outcomes,
    attempts,
    launches: runs.launches,
    leftRunning,
    steps: transcript.steps,
  };
}

function costOf(mine: Settled, theirs: Settled): Violation | undefined {
  const pairs = mine.outcomes.map((outcome, job) => [outcome, theirs.outcomes[job]] as const);
  for (const [job, [outcome, other]] of pairs.entries()) {
    if (outcome?.kind !== "aborted" || other?.kind !== "succeeded") continue;
    const reason = `aborted for ${outcome.reason} where the other succeeds`;
    const explanation = `Job ${job} is aborted in stage ${outcome.stage}. With the same faults, it succeeds on the other variant.`;
    return { kind: "needless-abort", reason, explanation };
  }
  // Work that saves a job is no waste, unless it goes past the limit that the user has set on attempts.
  const endAlike = pairs.every(([outcome, other]) => outcome?.kind === other?.kind);
  const pastLimit = pairs.some(([, other]) => other?.kind === "aborted" && other.reason === "stageAttempts");
  const against = (count: number): string => `With the same faults, the other variant has ${count}.`;
  if (mine.attempts > theirs.attempts && (endAlike || pastLimit)) {
    const reason = endAlike
      ? "more stage attempts than the other"
      : "goes on where the other stops at the attempt limit";
    const explanation = `The run has ${counted(mine.attempts, "stage attempt")}. ${against(theirs.attempts)}`;
    return { kind: "more-attempts", reason, explanation };
  }
  if (!endAlike) return undefined;
  if (mine.launches > theirs.launches) {
    const explanation = `The run has ${mine.launches} task launches. ${against(theirs.launches)}`;
    return { kind: "more-launches", reason: "more task launches than the other", explanation };
  }
  if (mine.leftRunning <= theirs.leftRunning) return undefined;
  const explanation = `The last job leaves ${counted(mine.leftRunning, "task")} running and not asked to stop. ${against(theirs.leftRunning)}`;
  return { kind: "tasks-left-running", reason: "tasks run on after the last job", explanation };
}

export interface Shortfall {
  readonly violation: Violation;
  /** With as much of the drain written out as `playScenario` needs to show it. */
  readonly scenario: Scenario;
}

export function findShortfall(scenario: Scenario, subject: Subject, other: Subject): Shortfall | undefined {
  const violationOf = (played: Scenario, on: Subject) =>
    playScenario(played, on, { outputs: false }).violation;
  const { count, differ } = sharedSteps(scenario, [subject, other]);
  const [mine, theirs] = [settle(scenario, count, subject), settle(scenario, count, other)];
  if (differ || mine.hash !== theirs.hash || mine.isBroken !== theirs.isBroken) {
    // A broken invariant needs no fair count, only proof that the two differ in more than order.
    const violation = violationOf(scenario, subject);
    if (violation && !violationOf(scenario, other)) return { violation, scenario };
  }
  if (theirs.isBroken) return undefined;
  if (mine.isBroken) {
    const writtenOut = { ...scenario, steps: mine.steps };
    const violation = violationOf(writtenOut, subject);
    return violation && { violation, scenario: writtenOut };
  }
  const violation = costOf(mine, theirs);
  if (!violation) return undefined;
  const length = mine.steps.findLastIndex(({ op }) => op === "fetchFail") + 1;
  const needsDrain =
    mine.steps.slice(0, length).filter(isFetchFailure).length >
    scenario.steps.slice(0, count).filter(isFetchFailure).length;
  const submits = mine.steps.findLastIndex(({ op }) => op === "submit") + 1;
  return {
    violation,
    scenario: needsDrain ? { ...scenario, steps: mine.steps.slice(0, Math.max(length, submits)) } : scenario,
  };
}

const isFetchFailure = ({ op }: Step): boolean => op === "fetchFail";

/**
 * How `subject` does worse than `other` on a scenario, if it does. A script names one run's attempts, so for any count
 * it is followed only while both launch the same tasks. From there both are drained with no new fault.
 */
export function doesWorse(scenario: Scenario, subject: Subject, other: Subject): Violation | undefined {
  for (const each of [subject, other]) checkPlayable(scenario, each);
  return findShortfall(scenario, subject, other)?.violation;
}
