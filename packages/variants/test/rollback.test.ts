import { Scheduler } from "@stagelab/scheduler";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fixRollback, patched, variants } from "../src/index.js";

const NOTHING = { jobs: 0, stages: 0, shuffles: 0, taskSets: 0, messages: 0 };
const PARENTS = [[], [0], [0], [1, 2], [1]];

/**
 * Plays moves on a cluster whose tasks run on when they are killed. It covers what a scenario cannot say: jobs that
 * hold their results, outputs that are released, and tasks that give no checksum.
 * A run's `sources` name the runs of random partitions that it derives from.
 */
function play(variant, { random, declared, kept, jobs, moves }) {
  const runs = new Map();
  const results = new Map();
  const outcomes = new Map();
  const timers = [];
  const alive = [];
  const runOf = ({ taskSet, copy }) => runs.get(`${taskSet}.${copy}`);
  const observer = (note) => {
    if (note.type === "resultAccepted") results.get(note.stage).set(note.partition, runOf(note));
    if (note.type === "resultDiscarded") results.get(note.stage).delete(note.partition);
  };
  const scheduler = new Scheduler(variant.scheduling, {
    settings: { maxConsecutiveAttempts: 1000, maxTaskFailures: 1000 },
    observer,
  });
  const specs = PARENTS.map((parents, id) => ({
    id,
    parents,
    partitions: 2,
    keepOutputs: kept.includes(id),
    indeterminate: declared && random.includes(id),
  }));
  const parentsOf = (stage) => PARENTS[stage] ?? jobs[stage - 10].parents;
  let running = [];
  let executors = 0;

  function launch(task) {
    const run = { task, sources: new Set(), end: undefined };
    for (const mapStage of parentsOf(task.stage)) {
      for (const partition of [0, 1]) {
        const input = scheduler.outputRun(mapStage, partition);
        if (!input) run.end = { kind: "fetchFailed", mapStage };
        else for (const source of runOf(input).sources) run.sources.add(source);
      }
    }
    if (random.includes(task.stage)) run.sources.add(`${task.stage}:${task.partition} run ${runs.size}`);
    runs.set(`${task.taskSet}.${task.copy}`, run);
    running.push(run);
  }
  function send(event) {
    for (const command of scheduler.handle(event)) {
      if (command.type === "launch") launch(command.task);
      if (command.type === "setTimer") timers.push(command.timer);
      if (command.type === "jobEnded") outcomes.set(command.job, command.outcome);
    }
  }
  const checksums = new Map();
  function end(run) {
    running = running.filter((other) => other !== run);
    const content = [...run.sources].sort().join();
    if (!checksums.has(content)) checksums.set(content, checksums.size + 1);
    const checksum = declared ? 0 : checksums.get(content);
    send({ type: "taskEnded", task: run.task, end: run.end ?? { kind: "succeeded", checksum } });
  }
  function addExecutor() {
    alive.push(`e${executors++}`);
    send({ type: "executorAdded", executor: alive.at(-1), host: alive.at(-1) });
  }
  function submit() {
    const id = results.size;
    if (id === jobs.length) return;
    results.set(10 + id, new Map());
    const stages = [...specs, { id: 10 + id, partitions: 2, parents: jobs[id].parents }];
    send({ type: "jobSubmitted", job: { id, stages, holdsResults: jobs[id].holdsResults } });
  }
  const act = {
    submit,
    offer: (n) => send({ type: "offer", executor: alive[n % alive.length], cores: 1 + (n % 2) }),
    end: (n) => running.length > 0 && end(running[n % running.length]),
    timer: () => timers.length > 0 && send({ type: "timerFired", timer: timers.shift() }),
    hold: (n) => send({ type: "queueHeld", queue: n % 2 ? "dag" : "results", held: n % 3 === 0 }),
    lose(n) {
      const [executor] = alive.splice(n % alive.length, 1);
      running = running.filter(({ task }) => task.executor !== executor);
      send({ type: "executorLost", executor, reason: "crash" });
      addExecutor();
    },
  };

  for (let count = 0; count < 3; count++) addExecutor();
  submit();
  for (const [move, n] of moves) act[move](n);
  for (const queue of ["results", "dag"]) send({ type: "queueHeld", queue, held: false });
  for (let round = 0; round < 500 && (outcomes.size < jobs.length || running.length > 0); round++) {
    if (outcomes.size === results.size) submit();
    act.timer();
    act.offer(round);
    act.end(0);
  }
  for (const stage of kept) send({ type: "outputsReleased", stage });
  const endings = jobs.map((_, id) => {
    const sources = new Set([...(results.get(10 + id)?.values() ?? [])].flatMap((run) => [...run.sources]));
    const mixed = new Set([...sources].map((source) => source.split(" ")[0])).size < sources.size;
    const { kind = "hung", reason = kind } = outcomes.get(id) ?? {};
    return kind === "succeeded" && mixed ? "mixed" : reason;
  });
  return { endings, launches: runs.size, retained: scheduler.retained() };
}

const WEIGHTS = { offer: 10, end: 10, timer: 4, hold: 2, lose: 1, submit: 1 };
const move = fc.tuple(
  fc.constantFrom(...Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name))),
  fc.nat(59),
);
const mapStages = (least) => fc.subarray([0, 1, 2, 3, 4], { minLength: least });
const plans = fc.sample(
  fc.noBias(
    fc.record({
      random: mapStages(1),
      declared: fc.boolean(),
      kept: mapStages(0),
      jobs: fc.array(fc.record({ parents: mapStages(1), holdsResults: fc.boolean() }), {
        minLength: 1,
        maxLength: 3,
      }),
      moves: fc.array(move, { minLength: 60, maxLength: 200, size: "max" }),
    }),
  ),
  { seed: 1, numRuns: 400 },
);

describe("fix-rollback", () => {
  test("in patched never mixes or hangs, and aborts only a job that hands its results over", () => {
    let aborts = 0;
    for (const plan of plans) {
      const { endings, retained } = play(patched, plan);
      for (const [id, ending] of endings.entries()) {
        if (ending === "indeterminate" && !plan.jobs[id].holdsResults) aborts++;
        else expect(ending, JSON.stringify(plan)).toBe("succeeded");
      }
      expect(retained).toEqual(NOTHING);
    }
    expect(aborts).toBeGreaterThan(0);
  });

  test("stops the mixing of the 3.5.5 model too, which queues its notices", () => {
    const mixing = (variant) => plans.filter((plan) => play(variant, plan).endings.includes("mixed")).length;
    expect(mixing(variants["spark-3.5.5"])).toBeGreaterThan(20);
    expect(mixing(fixRollback(variants["spark-3.5.5"]))).toBe(0);
  });

  test("changes nothing for jobs with no random stage", () => {
    const without = { scheduling: { ...patched.scheduling, rollback: () => ({}) } };
    for (const plan of plans.slice(0, 100).map((each) => ({ ...each, random: [] }))) {
      expect(play(patched, plan)).toEqual(play(without, plan));
    }
  });
});
