import type { Feature } from "@stagelab/scheduler";
import type { Random } from "../random.js";
import { jobsOf, type Setup } from "../scenario/jobs.js";
import { hostLabel } from "../scenario/relabel.js";
import {
  CHECKSUM_RETRY,
  IGNORE_DECOMMISSION,
  type ScenarioJob,
  type ScenarioStage,
} from "../scenario/schema.js";
import type { Genome } from "./random-schedule.js";

/** The probability of each optional feature of a random setup. */
export interface Odds {
  /** One of these is drawn as the most partitions that a stage may have. */
  readonly widestStages: readonly number[];
  readonly limits: number;
  readonly sharedHosts: number;
  readonly preferences: number;
  /** If the setup has preferred locations: how many times a stage is picked to get them. */
  readonly preferringStages: number;
  /** Applies only to a setup with preferred locations. */
  readonly localityWait: number;
  readonly speculation: number;
  readonly randomOutput: number;
  /** Applies only to a setup with a random stage. */
  readonly checksums: number;
  readonly undeclaredWithoutChecksums: number;
  readonly secondJob: number;
  readonly mapStageJobs: number;
  readonly barrier: number;
  readonly decommission: number;
}

const SEARCH_ODDS: Odds = {
  widestStages: [2, 2, 2, 3, 3, 3, 3, 5],
  limits: 0.3,
  sharedHosts: 0.25,
  preferences: 0.12,
  preferringStages: 1,
  localityWait: 0.6,
  speculation: 0.25,
  randomOutput: 0.25,
  checksums: 0.5,
  // Without checksums, Spark cannot know that an undeclared stage is random, so mixing its outputs is not a fault.
  undeclaredWithoutChecksums: 0,
  secondJob: 0.2,
  mapStageJobs: 0.12,
  barrier: 0.14,
  decommission: 0.14,
};

/** Every stage is an ancestor of the last. Chains, joins and diamonds all come up. */
function randomStages(random: Random, forkChance: number, odds: Odds): ScenarioStage[] {
  const count = random.pick([2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 5]);
  const widest = random.pick(odds.widestStages);
  const stages: ScenarioStage[] = [];
  for (let id = 0; id < count; id++)
    stages.push({
      id,
      partitions: random.int(id === 0 || id === count - 1 ? 1 : random.int(1, 2), widest),
      parents: [],
    });
  for (let parent = 0; parent < count - 1; parent++) {
    const child = random.chance(0.75) ? parent + 1 : random.int(parent + 1, count - 1);
    const second = random.chance(forkChance) ? random.int(parent + 1, count - 1) : child;
    stages[child]?.parents.push(parent);
    if (second !== child) stages[second]?.parents.push(parent);
  }
  return stages;
}

function randomConf(random: Random, { limits }: Odds): Setup["conf"] {
  const conf: Setup["conf"] = {};
  if (random.chance(limits * 1.2))
    conf["spark.task.maxFailures"] = random.pick(["1", "1", "2", "2", "3", "8"]);
  if (random.chance(limits))
    conf["spark.stage.maxConsecutiveAttempts"] = random.pick(["1", "2", "3", "8", "20"]);
  if (random.chance(0.2)) {
    conf["spark.shuffle.service.enabled"] = "true";
    if (random.chance(0.5)) conf["spark.files.fetchFailure.unRegisterOutputOnHost"] = "true";
  }
  return conf;
}

function addPreferences(random: Random, setup: Setup, stage = random.pick(setup.stages)): void {
  stage.prefs = {};
  for (let partition = 0; partition < stage.partitions; partition++) {
    const { id, host } = random.pick(setup.executors);
    if (random.chance(0.7)) stage.prefs[partition] = [random.chance(0.5) ? { host } : { host, executor: id }];
  }
  if (random.chance(0.5)) setup.racks = { [hostLabel(1)]: "a", [hostLabel(2)]: random.pick(["a", "b"]) };
}

/** Adds a job whose result stage reads `reads` of the first job's map stages, or fewer if one is drawn twice. */
function addJob(random: Random, setup: Setup, reads: number): void {
  const jobs = jobsOf(setup);
  const mapStages = (jobs[0] as ScenarioJob).stage;
  const id = setup.stages.length;
  const partitions = random.int(1, 3);
  const parents = new Set(Array.from({ length: reads }, () => random.int(0, mapStages - 1)).sort());
  setup.stages.push({ id, partitions, parents: [...parents] });
  setup.jobs = [...jobs, { id: jobs.length, stage: id }];
}

/**
 * Adds map-stage jobs in the order that adaptive execution uses: parents first, and before any job that reads them. Any
 * other order can crash Spark's `submitMapStage`, which does not expect a stage that an active job already has.
 */
function addMapStageJobs(random: Random, setup: Setup): void {
  const jobs = jobsOf(setup);
  const last = jobs[0] as ScenarioJob;
  if (jobs.length === 1 && random.chance(0.4)) setup.jobs = [{ ...last, mapStageOnly: true }];
  else {
    const stages = new Set([random.int(0, last.stage - 1), random.int(0, last.stage - 1)].sort());
    const mapStageJobs = Array.from(stages, (stage) => ({ id: 0, stage, mapStageOnly: true }));
    setup.jobs = [...mapStageJobs, ...jobs].map((job, id) => ({ ...job, id }));
  }
}

function addRandomOutput(random: Random, { stages, conf }: Setup, checksums: boolean, odds: Odds): void {
  if (checksums) conf[CHECKSUM_RETRY] = "true";
  for (let count = random.pick([1, 1, 2]); count > 0; count--) {
    const output = random.chance(checksums ? 0.7 : odds.undeclaredWithoutChecksums)
      ? "undeclared"
      : "indeterminate";
    (stages[random.int(0, stages.length - 2)] as ScenarioStage).output = output;
  }
}

function addSpeculation(random: Random, { conf }: Setup): void {
  conf["spark.speculation"] = "true";
  conf["spark.speculation.quantile"] = random.pick(["0.1", "0.1", "0.5", "0.75"]);
  conf["spark.speculation.multiplier"] = random.pick(["1", "1.5"]);
}

/** Mostly a map stage, since a barrier result stage is never retried. */
function addBarrier(random: Random, { stages }: Setup): ScenarioStage {
  const stage = stages.at(random.chance(0.12) ? -1 : random.int(0, stages.length - 2)) as ScenarioStage;
  return Object.assign(stage, { barrier: true, partitions: Math.max(2, stage.partitions) });
}

/** A random job, cluster and settings that use none of the `unrecorded` features. */
export function randomSetup(
  random: Random,
  unrecorded: readonly Feature[],
  odds = SEARCH_ODDS,
): Pick<Genome, "setup" | "decommissions"> {
  const draws = (feature: Feature, chance: number): boolean =>
    random.chance(chance) && !unrecorded.includes(feature);
  const count = random.pick([1, 2, 2, 2, 3, 3, 3, 4]);
  const perHost = random.chance(odds.sharedHosts) ? 2 : 1;
  const executors: Setup["executors"] = [];
  for (let number = 1; number <= count; number++) {
    executors.push({ id: `${number}`, host: hostLabel(Math.ceil(number / perHost)) });
  }
  const isRandom = draws("random-output", odds.randomOutput);
  // Fork more often if a stage is random, since two branches can then read different runs of it.
  const setup: Setup = {
    conf: randomConf(random, odds),
    stages: randomStages(random, isRandom ? 0.7 : 0.2, odds),
    executors,
  };
  const barrier = draws("barrier", odds.barrier) ? addBarrier(random, setup) : undefined;
  if (random.chance(Math.max(odds.preferences, barrier ? 0.25 : 0))) {
    for (let count = odds.preferringStages; count > 0; count--)
      addPreferences(random, setup, count === 1 ? barrier : undefined);
    if (draws("time", odds.localityWait)) setup.conf["spark.locality.wait"] = "3s";
  }
  if (isRandom) addRandomOutput(random, setup, draws("checksums", odds.checksums), odds);
  if (count > perHost && draws("time", odds.speculation)) addSpeculation(random, setup);
  if (random.chance(odds.secondJob * (isRandom ? 1.75 : 1))) {
    addJob(random, setup, 1);
    // A third job can join what the first one left with what the second one computed again.
    if (isRandom && random.chance(0.4)) addJob(random, setup, 2);
  }
  if (draws("map-stage-jobs", odds.mapStageJobs)) addMapStageJobs(random, setup);
  const decommissions = draws("decommission", odds.decommission);
  if (decommissions && random.chance(0.5))
    setup.conf[IGNORE_DECOMMISSION] = random.pick(["true", "true", "false"]);
  return { setup, decommissions };
}
