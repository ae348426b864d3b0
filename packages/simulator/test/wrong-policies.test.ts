import { baseline, patched, withScheduling } from "@stagelab/variants";
import { expect, test } from "vitest";
import { firstFindings } from "./first-findings.js";

const right = patched.scheduling;

function attemptCounter(limitOf, resets = true) {
  return (settings) => {
    const failed = new Set();
    const limit = settings.maxConsecutiveAttempts;
    return {
      limit,
      fail: (attempt) => failed.add(attempt).size >= limitOf(limit),
      reset: () => resets && failed.clear(),
    };
  };
}

function countsEveryReport({ maxConsecutiveAttempts: limit }) {
  let reports = 0;
  const reset = () => {
    reports = 0;
  };
  return { limit, fail: () => ++reports >= limit, reset };
}

function takesEachTaskOnce(...args) {
  const [list, seen] = [right.pendingList(...args), new Set()];
  return {
    add: (task) => seen.has(task) || (seen.add(task) && list.add(task)),
    take: (canLaunch) => list.take(canLaunch),
  };
}

const alsoCounts = (isCounted) => (cause) => isCounted(cause) || right.countsAsFailure(cause);

// Each is a slip that the core carries out faithfully and reports as right. Only what happened gives it away.
test.each([
  [
    "preemption counts as a task failure",
    { countsAsFailure: alsoCounts(({ reason }) => reason === "preempted") },
    "early-abort",
  ],
  [
    "a killed task counts as a failure",
    { countsAsFailure: alsoCounts(({ kind }) => kind === "killed") },
    "early-abort",
  ],
  ["a success counts as a failure", { failuresAfterSuccess: (failures) => failures + 1 }, "early-abort"],
  [
    "a stage gives up one attempt early",
    { stageAttempts: attemptCounter((limit) => limit - 1) },
    "early-abort",
  ],
  [
    "failed attempts are never forgiven",
    { stageAttempts: attemptCounter((limit) => limit, false) },
    "early-abort",
  ],
  ["each fetch failure counts as an attempt", { stageAttempts: countsEveryReport }, "early-abort"],
  ["a failed task is not queued again", { pendingList: takesEachTaskOnce }, "hung"],
  ["no resubmit timer is armed", { fetchFailed: ({ stage }, dag) => dag.markFailed(stage) }, "hung"],
  ["a possibly bogus success does not end the wait", { endsWait: (_, registered) => registered }, "hung"],
  ["running copies are miscounted", { taskCopies: baseline.scheduling.taskCopies }, "hung"],
  [
    "a finished partition is remembered for good",
    { finishedPartitions: baseline.scheduling.finishedPartitions },
    "hung",
  ],
  ["a task set is marked outside the pool", { preMarking: "beforeJoiningPool" }, "crashed"],
  ["random outputs are never rolled back", { rollback: () => ({}) }, "mixed-outputs"],
  ["a lost executor's tasks are not found", { copyFinder: () => ({ copiesOn: () => [] }) }, "hung"],
])("the search catches this: %s", async (_, policies, kind) => {
  const { findings } = await firstFindings(withScheduling(patched, policies));
  expect(findings.map((finding) => finding.kind)).toContain(kind);
});
