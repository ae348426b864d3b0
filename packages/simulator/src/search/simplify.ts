import { formatRanges } from "@stagelab/scheduler";
import { jobsOf } from "../scenario/jobs.js";
import { coresIn, withCores } from "../scenario/offers.js";
import type { Scenario, ScenarioStage, Step } from "../scenario/schema.js";
import { formatTaskList, parseTaskList, tasksOf } from "../scenario/task-list.js";

// Each generator yields scenarios that are one edit simpler. Some are invalid; the shrinker passes over those.

const shifted = (value: number, removed: number): number => (value > removed ? value - 1 : value);

function mapSteps(scenario: Scenario, change: (step: Step) => Step | undefined): Scenario {
  return { ...scenario, steps: scenario.steps.flatMap((step) => change(step) ?? []) };
}

function withStep(scenario: Scenario, index: number, ...steps: Step[]): Scenario {
  return { ...scenario, steps: scenario.steps.toSpliced(index, 1, ...steps) };
}

function withStage(scenario: Scenario, stage: ScenarioStage): Scenario {
  return { ...scenario, stages: scenario.stages.with(stage.id, stage) };
}

/** Removes long stretches of steps first, and then single steps. */
function* withFewerSteps(scenario: Scenario): Generator<Scenario> {
  const { steps } = scenario;
  for (let length = steps.length; length >= 1; length = length > 4 ? length >> 1 : length - 1) {
    for (let start = steps.length - length; start >= 0; start -= length > 4 ? length : 1) {
      yield { ...scenario, steps: steps.toSpliced(start, length) };
    }
  }
}

/** Takes out a fetch failure with the steps around it, and renumbers the attempts that it caused. */
function* withFewerAttempts(scenario: Scenario): Generator<Scenario> {
  const { steps } = scenario;
  for (const [index, failure] of steps.entries()) {
    if (failure.op !== "fetchFail") continue;
    const { stage } = parseTaskList(failure.tasks);
    for (const stages of [[stage, failure.mapStage], [stage], [failure.mapStage]]) {
      const renumbered = steps.map((step) => {
        const list = "tasks" in step && parseTaskList(step.tasks);
        if (!list || !stages.includes(list.stage) || list.attempt === 0) return step;
        return { ...step, tasks: step.tasks.replace(/\.\d+/, `.${list.attempt - 1}`) };
      });
      for (let start = Math.max(0, index - 4); start <= index; start++) {
        for (let end = index + 1; end <= Math.min(steps.length - 1, index + 5); end++)
          yield { ...scenario, steps: [...steps.slice(0, start), ...renumbered.slice(end)] };
      }
    }
  }
}

/** Removes a stage. Its children read its parents instead. */
function withoutStage(scenario: Scenario, removed: ScenarioStage): Scenario {
  const { id } = removed;
  const stages = scenario.stages
    .filter((stage) => stage !== removed)
    .map((stage) => {
      const parents = new Set(
        stage.parents.flatMap((parent) => (parent === id ? removed.parents : [parent])),
      );
      return {
        ...stage,
        id: shifted(stage.id, id),
        parents: [...parents].map((parent) => shifted(parent, id)),
      };
    });
  const jobs = scenario.jobs?.map((job) => ({ ...job, stage: shifted(job.stage, id) }));
  return mapSteps({ ...scenario, stages, jobs }, (step) => {
    if (!("tasks" in step)) return step;
    const { stage } = parseTaskList(step.tasks);
    if (stage === id) return undefined;
    const tasks = step.tasks.replace(/^\d+/, `${shifted(stage, id)}`);
    if (step.op !== "fetchFail") return { ...step, tasks };
    const mapStage = step.mapStage === id ? (removed.parents[0] ?? id) : step.mapStage;
    return { ...step, tasks, mapStage: shifted(mapStage, id) };
  });
}

function withoutPartition(scenario: Scenario, { prefs, ...stage }: ScenarioStage, removed: number): Scenario {
  const kept = Object.entries(prefs ?? {}).filter(([partition]) => Number(partition) !== removed);
  const moved = Object.fromEntries(
    kept.map(([partition, places]) => [shifted(Number(partition), removed), places]),
  );
  const smaller = { ...stage, partitions: stage.partitions - 1, ...(prefs && { prefs: moved }) };
  return mapSteps(withStage(scenario, smaller), (step) => {
    if (!("tasks" in step)) return step;
    if (step.op === "fetchFail" && step.mapStage === stage.id && step.mapPartition !== undefined) {
      return { ...step, mapPartition: Math.min(shifted(step.mapPartition, removed), smaller.partitions - 1) };
    }
    const list = parseTaskList(step.tasks);
    if (list.stage !== stage.id) return step;
    const partitions = [...tasksOf(step.tasks)].flatMap(({ partition }) =>
      partition === removed ? [] : [shifted(partition, removed)],
    );
    return partitions.length > 0
      ? { ...step, tasks: formatTaskList(list.stage, list.attempt, partitions) }
      : undefined;
  });
}

/** The same scenario with fewer cores at one offer. After a task is removed, its core must often go too. */
function* withNarrowerOffer(scenario: Scenario): Generator<Scenario> {
  for (const [index, step] of scenario.steps.entries()) {
    if (step.op !== "offer") continue;
    const offers = coresIn(step);
    for (const [at, [executor, cores]] of offers.entries()) {
      const narrowed = (fewer: number): Scenario => {
        const left = fewer > 0 ? offers.with(at, [executor, fewer]) : offers.toSpliced(at, 1);
        return left.length > 0 ? withStep(scenario, index, withCores(step, left)) : withStep(scenario, index);
      };
      // The offers of a written-out drain have 10,000 cores, which would take too long to reduce one by one.
      if (cores > 16) yield narrowed(Math.ceil(Math.sqrt(cores)));
      yield narrowed(cores - 1);
    }
  }
}

/** The step with `heir` in place of an executor. If the two are the same, it has no part for that executor. */
function inheriting(step: Step, id: string, heir: string): Step | undefined {
  if (step.op === "offer") {
    const cores = new Map(coresIn(step));
    if (cores.has(id)) cores.set(heir, (cores.get(heir) ?? 0) + (cores.get(id) as number));
    cores.delete(id);
    return cores.size > 0 ? withCores(step, [...cores]) : undefined;
  }
  let moved = "on" in step && step.on === id ? { ...step, on: heir } : step;
  if (moved.op === "migrate" && moved.to === id) moved = { ...moved, to: heir };
  if (!("executor" in moved) || moved.executor !== id) return moved;
  return heir === id ? undefined : { ...moved, executor: heir };
}

function* withSmallerGraph(scenario: Scenario): Generator<Scenario> {
  const results = jobsOf(scenario).map(({ stage }) => stage);
  for (const stage of scenario.stages) {
    if (scenario.stages.length > 1 && !(scenario.jobs && results.includes(stage.id)))
      yield withoutStage(scenario, stage);
    for (const parent of stage.parents.length > 1 ? stage.parents : []) {
      yield withStage(scenario, { ...stage, parents: stage.parents.filter((other) => other !== parent) });
    }
    for (let partition = stage.partitions - 1; partition >= 0 && stage.partitions > 1; partition--) {
      const smaller = withoutPartition(scenario, stage, partition);
      yield smaller;
      yield* withNarrowerOffer(smaller);
    }
  }
}

function* withFewerExecutors(scenario: Scenario): Generator<Scenario> {
  const added = scenario.steps.flatMap((step) =>
    step.op === "add" ? [{ id: step.executor, host: step.host }] : [],
  );
  const all = [...scenario.executors, ...added];
  const unregistered = (id: string): Scenario => ({
    ...mapSteps(scenario, (step) => (step.op === "add" && step.executor === id ? undefined : step)),
    executors: scenario.executors.filter((executor) => executor.id !== id),
  });
  for (const { id } of all) {
    for (const heir of all) {
      if (heir.id === id && all.length === 1) continue;
      yield mapSteps(unregistered(id), (step) => inheriting(step, id, heir.id));
    }
  }
  for (const executor of added) {
    yield { ...unregistered(executor.id), executors: [...scenario.executors, executor] };
  }
}

/** Removes a job but keeps its stages. `withSmallerGraph` removes those later if it can. */
function withoutJob(scenario: Scenario, removed: number): Scenario {
  const jobs = scenario.jobs?.filter(({ id }) => id !== removed).map((job, id) => ({ ...job, id }));
  return mapSteps({ ...scenario, jobs }, (step) => {
    if (step.op !== "submit" && step.op !== "cancel") return step;
    const job = shifted(step.job ?? 0, removed);
    return (step.job ?? 0) === removed || (step.op === "submit" && job === 0) ? undefined : { ...step, job };
  });
}

function* withPlainerSetup(scenario: Scenario): Generator<Scenario> {
  const { jobs, racks, ...plain } = scenario;
  for (const { id } of jobs && jobs.length > 1 ? jobs : []) yield withoutJob(scenario, id);
  if (jobs?.length === 1) yield { ...plain, racks };
  for (const { output, ...stage } of scenario.stages) if (output) yield withStage(scenario, stage);
  for (const { barrier, ...stage } of scenario.stages) if (barrier) yield withStage(scenario, stage);
  if (racks) yield { ...plain, jobs };
  for (const { prefs, ...stage } of scenario.stages) if (prefs) yield withStage(scenario, stage);
  for (const key of Object.keys(scenario.conf)) {
    yield {
      ...scenario,
      conf: Object.fromEntries(Object.entries(scenario.conf).filter(([other]) => other !== key)),
    };
  }
}

function* withPlainerSteps(scenario: Scenario): Generator<Scenario> {
  for (const [index, step] of scenario.steps.entries()) {
    if (step.op === "lose" && step.reason)
      yield withStep(scenario, index, { op: "lose", executor: step.executor });
    if (step.op === "offer" && step.allFree) yield withStep(scenario, index, withCores({}, coresIn(step)));
    if ("on" in step) {
      const { on: _, ...anyCopy } = step;
      yield withStep(scenario, index, anyCopy);
    }
    for (const [earlier, other] of scenario.steps.slice(0, index).entries()) {
      const merged = merge(other, step);
      if (!merged) continue;
      yield withStep(withStep(scenario, index), earlier, merged);
      yield withStep(withStep(scenario, index, merged), earlier);
    }
  }
  yield* withNarrowerOffer(scenario);
}

function merge(first: Step, second: Step): Step | undefined {
  if (first.op === "offer" && second.op === "offer" && !first.executors && !second.executors)
    return { ...first, cores: first.cores + second.cores };
  if (first.op === "advance" && second.op === "advance") return { ...first, ms: first.ms + second.ms };
  if (first.op !== "succeed" || second.op !== "succeed" || first.on !== second.on) return undefined;
  const [attempt] = first.tasks.split(":");
  if (!second.tasks.startsWith(`${attempt}:`)) return undefined;
  const partitions = [...tasksOf(first.tasks), ...tasksOf(second.tasks)].map(({ partition }) => partition);
  return { ...first, tasks: `${attempt}:${formatRanges(partitions.sort((a, b) => a - b))}` };
}

export const SIMPLIFICATIONS = [
  withFewerSteps,
  withPlainerSetup,
  withSmallerGraph,
  withFewerExecutors,
  withPlainerSteps,
  withFewerAttempts,
];
