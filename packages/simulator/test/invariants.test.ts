import { Scheduler } from "@stagelab/scheduler";
import { baseline, patched, variants, withScheduling } from "@stagelab/variants";
import { afterEach, describe, expect, test, vi } from "vitest";
import { explore, parseScenario, playScenario, readScenario } from "../src/index.js";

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
  rewrite("succeed", () => [ended]);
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

test("an attempt that gave up on a task does not end a streak of fetch failures, though its child goes on", () => {
  const { result, violation } = playScenario(
    parseScenario({
      conf: { "spark.task.maxFailures": "2", "spark.stage.maxConsecutiveAttempts": "3" },
      stages: [
        { id: 0, partitions: 1, parents: [] },
        { id: 1, partitions: 2, parents: [0] },
        { id: 2, partitions: 1, parents: [1] },
      ],
      executors: [
        { id: "1", host: "127.0.0.11" },
        { id: "2", host: "127.0.0.12" },
        { id: "3", host: "127.0.0.13" },
      ],
      steps: [
        { op: "offer", executor: "3", cores: 1 },
        { op: "succeed", tasks: "0.0:0" },
        { op: "offer", executor: "1", cores: 2 },
        { op: "fetchFail", tasks: "1.0:0", mapStage: 0, mapPartition: 0, executor: "3" },
        { op: "resubmit" },
        { op: "offer", executor: "2", cores: 1 },
        { op: "succeed", tasks: "0.1:0" },
        { op: "offer", executor: "3", cores: 2 },
        { op: "succeed", tasks: "1.1:1" },
        { op: "succeed", tasks: "1.0:1" },
        { op: "lose", executor: "3" },
        { op: "offer", executor: "1", cores: 2 },
        { op: "succeed", tasks: "1.1:0" },
        { op: "fail", tasks: "1.1:1" },
        { op: "offer", executor: "1", cores: 1 },
        { op: "lose", executor: "1" },
        { op: "offer", executor: "2", cores: 1 },
        { op: "fetchFail", tasks: "2.0:0", mapStage: 1 },
        { op: "resubmit" },
        { op: "offer", executor: "2", cores: 2 },
        { op: "fetchFail", tasks: "1.2:1", mapStage: 0, mapPartition: 0, executor: "2" },
        { op: "resubmit" },
        { op: "offer", executor: "2", cores: 1 },
        { op: "succeed", tasks: "0.2:0" },
        { op: "offer", executor: "2", cores: 2 },
        { op: "fetchFail", tasks: "1.3:1", mapStage: 0, mapPartition: 0, executor: "2" },
      ],
    }),
    patched,
  );
  expect(result.outcome).toMatchObject({ kind: "aborted", reason: "stageAttempts", limit: 3 });
  expect(violation).toBeUndefined();
});

test("retained", () => {
  const original = Scheduler.prototype.handle;
  vi.spyOn(Scheduler.prototype, "handle").mockImplementation(function (event) {
    return event.type === "outputsReleased" ? [] : original.call(this, event);
  });
  expect(violation("incident-1000")).toMatchObject({ kind: "retained", reason: "shuffles" });
});

describe("mixed-outputs", () => {
  const offer = (executor) => ({ op: "offer", executor, cores: 1 });
  const succeed = (tasks) => ({ op: "succeed", tasks });
  const script = (output, ...steps) =>
    parseScenario({
      stages: [
        { id: 0, partitions: 1, output },
        { id: 1, partitions: 2, parents: [0] },
      ],
      executors: [1, 2].map((id) => ({ id, host: `h${id}` })),
      steps: [offer(1), succeed("0.0:0"), ...steps],
    });
  const die = { op: "die", executor: 1 };

  test("says which results read which run, and when they were accepted", () => {
    const { explanation } = violation(
      script("undeclared", offer(2), succeed("1.0:0"), die),
      variants["spark-4.1.2"],
    );
    expect(explanation.split("\n").slice(1)).toEqual([
      "The earlier run (task 0.0:0 on executor 1) went into the result of 1.0:0.",
      "The later run (task 0.1:0 on executor 2) went into the result of 1.1:1.",
      "The result of 1.0:0 was accepted at step 4, and the mix became certain when that of 1.1:1 was accepted after the last step.",
    ]);
  });

  test("needs a random stage", () => {
    expect(
      violation(script(undefined, offer(2), succeed("1.0:0"), die), variants["spark-4.1.2"]),
    ).toBeUndefined();
  });

  test("leaves out a task that could not really have succeeded", () => {
    expect(
      violation(script("undeclared", die, offer(2), succeed("1.0:0")), variants["spark-4.1.2"]),
    ).toBeUndefined();
  });

  test("is not judged on a release that was not recorded with random stages", () => {
    expect(() => violation(script("undeclared"), variants["spark-2.4.1"])).toThrow("uses random stages");
  });
});

test.each([
  ["too-many-launches", (launch) => [launch, { ...launch, task: { ...launch.task, copy: 9 } }]],
  ["launch-before-input", (launch) => [{ ...launch, task: { ...launch.task, stage: 1 } }]],
])("%s", (kind, change) => {
  rewrite("handle", (commands) =>
    commands.flatMap((command) => (command.type === "launch" ? change(command) : command)),
  );
  const stages = [
    { id: 0, partitions: 1 },
    { id: 1, partitions: 1, parents: [0] },
  ];
  const steps = [{ op: "offer", executor: "1", cores: 1 }];
  expect(violation(parseScenario({ stages, executors: TWO_TASKS.executors, steps })).kind).toBe(kind);
});

test("mixed-outputs goes by the results that were handed over, whatever the core notes", () => {
  const { succeed } = Scheduler.prototype;
  vi.spyOn(Scheduler.prototype, "succeed").mockImplementation(function (batch) {
    this.context.notesEachTask = false;
    return succeed.call(this, batch);
  });
  expect(violation("late-result", variants["spark-4.1.2"]).kind).toBe("mixed-outputs");
});

test.each([
  ["succeed", (batch) => batch.size > 1 && batch.size--],
  ["offer", (offers) => offers.size > 1 && offers.cores.fill(2)],
])("the search finds a fault in `%s` that needs a batch of several rows", async (method, spoil) => {
  const original = Scheduler.prototype[method];
  vi.spyOn(Scheduler.prototype, method).mockImplementation(function (batch, launched) {
    spoil(batch);
    return original.call(this, batch, launched);
  });
  expect((await explore(patched, { runs: 1000 })).findings).not.toEqual([]);
});
