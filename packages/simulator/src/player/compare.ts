import { isDeepStrictEqual } from "node:util";
import { type Command, counted, type JobOutcome, type SchedulerEvent, type Task } from "@stagelab/scheduler";
import type { Violation } from "../checkers/violation.js";
import type { Subject } from "../harness/subject.js";
import type { Watcher } from "../harness/watcher.js";
import { mix } from "../random.js";
import { mapCores } from "../scenario/offers.js";
import type { Scenario, Step } from "../scenario/schema.js";
import { formatTask, tasksOf } from "../scenario/task-list.js";
import { checkPlayable, playScenario } from "./play.js";
import { DRAIN_CORES, type DrainStyle, inNameOrder, ScenarioHarness } from "./scenario-harness.js";
import { Transcript } from "./transcript.js";

/** Ends tasks as real ones would end, and by name, so that a variant's order of launch cannot affect the result. */
const FAIR_DRAIN: DrainStyle = { order: inNameOrder, end: undefined };
const ABORT_CAUSES = {
  taskFailures: "for task failures",
  stageAttempts: "for failed stage attempts",
  indeterminate: "for want of a rollback",
  barrier: "for a failure in a barrier result stage",
  barrierOffer: "for a round of offers that placed only a part of a barrier stage",
  other: "for a reason that is not modelled",
};
const SPARE = { op: "add", executor: "spare", host: "127.255.0.1" } as const;

const hashOf = ({ stage, attempt, partition }: Task): number => mix(mix(stage, attempt), partition);

/** A summary of a run so far that ignores the order of events. It is a cheap test of whether two runs differ. */
export class RunSummary implements Watcher {
  /** Equal for runs that have launched and ended the same tasks, and ended the same jobs in the same way. */
  hash = 0;
  /** The executor on which each task of a round of offers was launched. */
  readonly placed = new Set<string>();
  attempts = 0;
  jobsEnded = 0;
  private isRound = false;

  event(event: SchedulerEvent): void {
    this.isRound = event.type === "offerRound";
    if (event.type === "taskEnded") this.hash = (this.hash + mix(hashOf(event.task), 1)) | 0;
  }

  commands(commands: readonly Command[]): void {
    for (const command of commands) {
      if (command.type === "jobEnded") {
        this.jobsEnded++;
        this.hash = (this.hash + mix(~command.job, command.outcome.kind.charCodeAt(0))) | 0;
      }
      if (command.type !== "launch") continue;
      if (command.task.copy === 0) this.attempts++;
      this.hash = (this.hash + hashOf(command.task)) | 0;
      if (this.isRound) this.placed.add(`${formatTask(command.task)} ${command.task.executor}`);
    }
  }
}

/** Once a fetch from a dead executor fails, keeps its host's shuffle service down, so the drain cannot fetch from it. */
const SERVICES_STAY_DOWN: Watcher = {
  event(event, harness) {
    if (event.type !== "taskEnded" || event.end.kind !== "fetchFailed" || !event.end.blamed) return;
    const blamed = harness.executor(event.end.blamed.executor);
    if (blamed?.dead) harness.stopShuffleService(blamed.host);
  },
};

interface Settled {
  readonly hash: number;
  readonly isBroken: boolean;
  readonly outcomes: readonly (JobOutcome | undefined)[];
  readonly attempts: number;
  readonly launches: number;
  /** How many tasks were still running, and had not been asked to stop, when the last job ended. */
  readonly leftRunning: number;
  /** The steps of the drain, which followed the scenario's own. */
  readonly rest: Step[];
}

function started(scenario: Scenario, subject: Subject, watchers: Watcher[]): ScenarioHarness {
  const harness = new ScenarioHarness(scenario, subject, watchers, true);
  harness.start();
  return harness;
}

/** For a fetch failure: the executor to which its output had migrated when the task launched, if it had. */
function migratedSourceOf(step: Step, { runs }: ScenarioHarness): string | undefined {
  if (step.op !== "fetchFail" || step.mapPartition === undefined) return undefined;
  const [task] = tasksOf(step.tasks);
  const read = task && runs.find(task, step.on)?.reads.find(({ mapStage }) => mapStage === step.mapStage);
  return read?.moved?.get(step.mapPartition)?.id;
}

/**
 * Plays the scenario on both. `count` is the number of steps before they launch or end different tasks. `differ` is
 * true if they still differ when given enough cores for every task, so that launch order is not the only cause.
 */
function sharedSteps(
  scenario: Scenario,
  subject: Subject,
  other: Subject,
): { count: number; differ: boolean } {
  const [mine, theirs] = [new RunSummary(), new RunSummary()];
  const harnesses = [started(scenario, subject, [mine]), started(scenario, other, [theirs])];
  const placedAlike = (): boolean => mine.placed.size === 0 || isDeepStrictEqual(mine.placed, theirs.placed);
  let count: number | undefined;
  for (const [index, step] of scenario.steps.entries()) {
    if (harnesses.some(({ ended }) => ended)) return { count: count ?? index, differ: false };
    const [mySource, theirSource] = harnesses.map((harness) => migratedSourceOf(step, harness));
    // Only one of them sent the task to that executor, so the other could not meet this failure.
    if (mySource !== theirSource) return { count: count ?? index, differ: true };
    for (const harness of harnesses) harness.play(step);
    if (mine.hash === theirs.hash && placedAlike()) continue;
    if (mine.jobsEnded !== theirs.jobsEnded) return { count: count ?? index + 1, differ: true };
    count ??= step.op === "offer" ? index : index + 1;
    // Offer enough cores for every pending task. If only the order of launch differed, the two now agree again.
    if (step.op === "offer") for (const harness of harnesses) harness.play(mapCores(step, () => DRAIN_CORES));
    if (mine.hash !== theirs.hash) return { count, differ: true };
    // The order of launch has put tasks on other executors, so the later steps mean something else to each.
    if (!placedAlike()) break;
  }
  return { count: count ?? scenario.steps.length, differ: false };
}

/** Plays the steps, and then runs every job to its end without injecting another failure. */
function settle(scenario: Scenario, subject: Subject): Settled {
  const [summary, transcript] = [new RunSummary(), new Transcript()];
  const harness = started(scenario, subject, [summary, transcript, SERVICES_STAY_DOWN]);
  for (const step of scenario.steps) harness.play(step);
  const scripted = transcript.steps.length;
  while (harness.jobsSubmitted < harness.jobs.length && !harness.crash) {
    harness.hold("dag", false);
    harness.submitNextJob();
  }
  harness.drain(FAIR_DRAIN);
  const { leftRunning } = harness;
  const isBroken = !harness.ended || !harness.converges(FAIR_DRAIN);
  const { outcomes, runs } = harness;
  const { hash, attempts } = summary;
  return {
    hash,
    isBroken,
    outcomes,
    attempts,
    launches: runs.launches,
    leftRunning,
    rest: transcript.steps.slice(scripted),
  };
}

function costOf(mine: Settled, theirs: Settled): Violation | undefined {
  const pairs = mine.outcomes.map((outcome, job) => [outcome, theirs.outcomes[job]] as const);
  for (const [job, [outcome, other]] of pairs.entries()) {
    if (outcome?.kind !== "aborted" || other?.kind !== "succeeded") continue;
    const reason = `aborted ${ABORT_CAUSES[outcome.reason]} where the other succeeds`;
    const explanation = `Job ${job} is aborted in stage ${outcome.stage}. With the same failures, it succeeds on the other variant.`;
    return { kind: "needless-abort", reason, explanation };
  }
  // Extra work is a cost only if the jobs end alike, or if the other variant stopped at the user's limit on attempts.
  const endAlike = pairs.every(([outcome, other]) => outcome?.kind === other?.kind);
  const pastLimit = pairs.some(([, other]) => other?.kind === "aborted" && other.reason === "stageAttempts");
  const against = (count: number): string => `With the same failures, the other variant has ${count}.`;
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

export interface Counterexample {
  readonly violation: Violation;
  /** The scenario, extended with any steps of the drain that `playScenario` needs to reproduce the violation. */
  readonly scenario: Scenario;
}

/** Adds an executor if the steps leave none. One variant's job may have ended by then while the other's has not. */
export function withExecutorLeft(scenario: Scenario): Scenario {
  const working = new Set(scenario.executors.map(({ id }) => id));
  for (const step of scenario.steps) {
    if (step.op === "add") working.add(step.executor);
    else if (step.op === "lose" || step.op === "die" || step.op === "decommission")
      working.delete(step.executor);
  }
  return working.size > 0 ? scenario : { ...scenario, steps: [...scenario.steps, SPARE] };
}

/** A scheduler that hangs or crashes has not cured the other's wrong result, and a leak in the other excuses only that leak. */
function isWorse({ kind, reason }: Violation, other: Violation | undefined): boolean {
  if (other?.kind === "mixed-outputs") return kind === "hung" || kind === "crashed";
  return (
    other === undefined || (other.kind === "retained" && (kind !== "retained" || reason !== other.reason))
  );
}

export function findWorseRun(script: Scenario, subject: Subject, other: Subject): Counterexample | undefined {
  const violationOf = (played: Scenario, on: Subject) =>
    playScenario(played, on, { outputs: false }).violation;
  const scenario = withExecutorLeft(script);
  const { count, differ } = sharedSteps(scenario, subject, other);
  const shared = withExecutorLeft({ ...scenario, steps: scenario.steps.slice(0, count) });
  const [mine, theirs] = [settle(shared, subject), settle(shared, other)];
  if (differ || mine.hash !== theirs.hash || mine.isBroken !== theirs.isBroken) {
    // The two differ in more than launch order, so an invariant that only `subject` breaks counts, at any step.
    const violation = violationOf(scenario, subject);
    if (violation && isWorse(violation, violationOf(scenario, other))) return { violation, scenario };
  }
  if (theirs.isBroken) return undefined;
  const writtenOut = (steps: Step[]): Scenario => ({ ...scenario, steps: [...shared.steps, ...steps] });
  if (mine.isBroken) {
    const violation = violationOf(writtenOut(mine.rest), subject);
    return violation && { violation, scenario: writtenOut(mine.rest) };
  }
  const violation = costOf(mine, theirs);
  const failures = mine.rest.findLastIndex(({ op }) => op === "fetchFail") + 1;
  return (
    violation && { violation, scenario: failures > 0 ? writtenOut(mine.rest.slice(0, failures)) : scenario }
  );
}

/**
 * How `subject` does worse than `other` on a scenario, if it does. Steps name particular tasks, so a variant that
 * launches other tasks would escape the scripted failures. To compare attempts and launches fairly, the steps are
 * played only while both variants launch the same tasks. Both are then drained, with no further failure.
 */
export function doesWorse(scenario: Scenario, subject: Subject, other: Subject): Violation | undefined {
  for (const each of [subject, other]) checkPlayable(scenario, each);
  return findWorseRun(scenario, subject, other)?.violation;
}
