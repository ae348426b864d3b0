import type { Random } from "../random.js";
import type { Setup } from "../scenario/jobs.js";
import { hostLabel } from "../scenario/relabel.js";
import type { ScenarioStage } from "../scenario/schema.js";

/** Every stage is an ancestor of the last. Chains, joins and diamonds all come up. */
function randomStages(random: Random): ScenarioStage[] {
  const count = random.pick([2, 3, 3, 3, 3, 4, 4, 5]);
  const widest = random.pick([2, 3, 3, 4, 6]);
  const stages: ScenarioStage[] = [];
  for (let id = 0; id < count; id++) stages.push({ id, partitions: random.int(1, widest), parents: [] });
  for (let parent = 0; parent < count - 1; parent++) {
    const child = random.chance(0.75) ? parent + 1 : random.int(parent + 1, count - 1);
    const second = random.chance(0.2) ? random.int(parent + 1, count - 1) : child;
    stages[child]?.parents.push(parent);
    if (second !== child) stages[second]?.parents.push(parent);
  }
  return stages;
}

function randomConf(random: Random): Setup["conf"] {
  const conf: Setup["conf"] = {};
  if (random.chance(0.25)) conf["spark.task.maxFailures"] = random.pick(["1", "2", "3", "8"]);
  if (random.chance(0.3))
    conf["spark.stage.maxConsecutiveAttempts"] = random.pick(["1", "2", "3", "8", "20"]);
  if (random.chance(0.2)) {
    conf["spark.shuffle.service.enabled"] = "true";
    if (random.chance(0.5)) conf["spark.files.fetchFailure.unRegisterOutputOnHost"] = "true";
  }
  return conf;
}

function addPreferences(random: Random, setup: Setup): void {
  const stage = random.pick(setup.stages);
  stage.prefs = {};
  for (let partition = 0; partition < stage.partitions; partition++) {
    const { id, host } = random.pick(setup.executors);
    if (random.chance(0.7)) stage.prefs[partition] = [random.chance(0.5) ? { host } : { host, executor: id }];
  }
  if (random.chance(0.5)) setup.racks = { [hostLabel(1)]: "a", [hostLabel(2)]: random.pick(["a", "b"]) };
}

/** Its result stage reads one of the first job's map stages. */
function addSecondJob(random: Random, setup: Setup): void {
  const id = setup.stages.length;
  setup.stages.push({ id, partitions: random.int(1, 3), parents: [random.int(0, id - 2)] });
  setup.jobs = [
    { id: 0, stage: id - 1 },
    { id: 1, stage: id },
  ];
}

export function randomSetup(random: Random): Setup {
  const count = random.pick([1, 2, 2, 2, 3, 3, 4]);
  const perHost = random.chance(0.25) ? 2 : 1;
  const executors: Setup["executors"] = [];
  for (let number = 1; number <= count; number++) {
    executors.push({ id: `${number}`, host: hostLabel(Math.ceil(number / perHost)) });
  }
  const setup: Setup = { conf: randomConf(random), stages: randomStages(random), executors };
  if (random.chance(0.1)) addPreferences(random, setup);
  if (random.chance(0.1)) addSecondJob(random, setup);
  return setup;
}
