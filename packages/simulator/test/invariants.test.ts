import { Scheduler } from "@stagelab/scheduler";
import { baseline, patched, withScheduling } from "@stagelab/variants";
import { afterEach, expect, test, vi } from "vitest";
import { parseScenario, playScenario, readScenario } from "../src/index.js";

afterEach(() => vi.restoreAllMocks());

const TWO_TASKS = parseScenario({
  stages: [{ id: 0, partitions: 2 }],
  executors: [1, 2].map((id) => ({ id, host: `h${id}` })),
  steps: [
    { op: "lose", executor: 2 },
    { op: "offer", executor: 1, cores: 1 },
    { op: "succeed", tasks: "0.0:0" },
  ],
});
const violation = (scenario, variant = patched) =>
  playScenario(typeof scenario === "string" ? readScenario(scenario) : scenario, variant).violation;

/** No policy can break some invariants, so these tests break the core. */
function rewrite(method, change) {
  const original = Scheduler.prototype[method];
  vi.spyOn(Scheduler.prototype, method).mockImplementation(function (...args) {
    return change(original.apply(this, args), ...args);
  });
}

test("a sound run breaks none", () => {
  expect(violation(TWO_TASKS)).toBeUndefined();
});

test("hung", () => {
  const { kind, explanation } = violation("incident-1000", baseline);
  expect(kind).toBe("hung");
  for (const fact of ["108 partitions", "685/685", "577/685", "158-265", "executor 2"])
    expect(explanation).toContain(fact);
});

test("hung, for a reason that no built-in variant has", () => {
  const forgetful = withScheduling(patched, { pendingList: () => ({ add() {}, take() {} }) });
  expect(violation(TWO_TASKS, forgetful)).toMatchObject({ kind: "hung", reason: "not pending" });
});

test("crashed", () => {
  const taskCopies = () => {
    throw new RangeError("no copies today");
  };
  const { kind, explanation } = violation(TWO_TASKS, withScheduling(patched, { taskCopies }));
  expect(kind).toBe("crashed");
  expect(explanation).toContain("RangeError: no copies today");
});

test("endless", () => {
  const stuck = withScheduling(patched, { pendingList: () => ({ add() {}, take: () => undefined }) });
  const task = { stage: 0, attempt: 0, partition: 0, executor: "1", taskSet: -1, copy: 0 };
  rewrite("handle", (commands, event) =>
    event.type === "offer" ? [{ type: "launch", task: { ...task } }] : commands,
  );
  expect(violation(TWO_TASKS, stuck).kind).toBe("endless");
});

test("false-success", () => {
  const ended = { type: "jobEnded", job: 0, outcome: { kind: "succeeded" } };
  rewrite("handle", (commands, event) => (event.type === "taskEnded" ? [ended] : commands));
  expect(violation(TWO_TASKS)).toMatchObject({
    kind: "false-success",
    explanation: expect.stringContaining("partition 1"),
  });
});

test("two-live-task-sets", () => {
  const backwards = (command) =>
    command.type === "launch"
      ? { ...command, task: { ...command.task, attempt: 1 - command.task.copy } }
      : command;
  rewrite("handle", (commands) => commands.map(backwards));
  expect(violation(TWO_TASKS).kind).toBe("two-live-task-sets");
});

test("launch-on-lost-executor", () => {
  const misplace = (command) =>
    command.type === "launch" ? { ...command, task: { ...command.task, executor: "2" } } : command;
  rewrite("handle", (commands) => commands.map(misplace));
  expect(violation(TWO_TASKS).kind).toBe("launch-on-lost-executor");
});

test("early-abort", () => {
  expect(violation("stage-retry-7-of-8", baseline)).toMatchObject({
    kind: "early-abort",
    explanation: expect.stringContaining(
      "after 4 consecutive fetch-failed attempts, though the limit is set to 8",
    ),
  });
});

test("retained", () => {
  const original = Scheduler.prototype.handle;
  vi.spyOn(Scheduler.prototype, "handle").mockImplementation(function (event) {
    return event.type === "outputsReleased" ? [] : original.call(this, event);
  });
  expect(violation("incident-1000")).toMatchObject({ kind: "retained", reason: "shuffles" });
});
