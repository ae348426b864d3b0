import type { Subject } from "../harness/subject.js";
import { Transcript } from "../player/transcript.js";
import { seededRandom } from "../random.js";
import { unrecordedIn } from "../scenario/features.js";
import type { Scenario } from "../scenario/schema.js";
import { RandomSchedule } from "./random-schedule.js";
import { type Odds, randomSetup } from "./random-setup.js";
import { randomSwarmConfig, type Weights } from "./swarm-config.js";

/** The optional features of a wide trace. Any wide trace may have several jobs, locality, limits and held queues. */
export const TRACE_FEATURES = [
  "speculation",
  "locality-wait",
  "map-stage-jobs",
  "deaths",
  "kills",
  "random-output",
  "undeclared-output",
  "checksums",
  "barrier",
  "decommission",
] as const;

export type TraceFeature = (typeof TRACE_FEATURES)[number];

export interface TraceRequest {
  /** `basic` has one job, and no failure but an exception, a fetch failure or a lost executor. */
  readonly generator: "basic" | "wide";
  readonly seed: number;
  readonly faults: readonly [fewest: number, most: number];
  /** The features to draw from. Any that the subject does not model is left out. */
  readonly features: readonly TraceFeature[];
}

const MOST_STEPS = 300;

/** A random scenario for comparing a model with Spark. It has larger stages and more features than the search's. */
export function randomTrace({ generator, seed, faults, features }: TraceRequest, subject: Subject): Scenario {
  const random = seededRandom(seed);
  const isWide = generator === "wide";
  const wide = (odds: number, feature?: TraceFeature): number =>
    isWide && (!feature || features.includes(feature)) ? odds : 0;
  const odds: Odds = {
    widestStages: [3, 4, 5, 6],
    limits: wide(0.25),
    sharedHosts: wide(0.4),
    preferences: wide(0.6),
    preferringStages: 4,
    localityWait: wide(0.7, "locality-wait"),
    speculation: wide(0.5, "speculation"),
    randomOutput: wide(0.5, "random-output"),
    checksums: wide(0.5, "checksums"),
    undeclaredWithoutChecksums: wide(0.25, "undeclared-output"),
    secondJob: wide(0.5),
    mapStageJobs: wide(0.4, "map-stage-jobs"),
    barrier: wide(0.35, "barrier"),
    decommission: wide(0.35, "decommission"),
  };
  const { setup, decommissions } = randomSetup(random, unrecordedIn(subject), odds);
  const swarm = randomSwarmConfig(random);
  // The search rarely cancels a job or lets an executor die unnoticed, but a comparison with Spark must cover both.
  const [cancel, die] = [random.chance(0.3) ? 0.1 : 0, random.chance(0.5) ? 0.3 : 0];
  const allowed = (weights: Weights): Weights => ({
    ...weights,
    hold: wide(weights.hold),
    loseHost: wide(weights.loseHost),
    cancel: wide(cancel),
    die: wide(die, "deaths"),
  });
  const config = {
    ...swarm,
    weights: allowed(swarm.weights),
    overlapWeights: allowed(swarm.overlapWeights),
    dagLags: isWide && swarm.dagLags,
    killsInTime: wide(swarm.killsInTime, "kills"),
    // A batch offers only the cores that it freed, which might launch just part of a group that is in hash order.
    batches: false,
  };
  const transcript = new Transcript();
  const phases = [{ step: 0, random, config, failures: random.int(...faults) }];
  new RandomSchedule({ setup, decommissions, features: 0, phases, steps: MOST_STEPS }, subject, [
    transcript,
  ]).run();
  return { name: `${isWide ? "wide" : "random"}-${seed}`, ...setup, steps: transcript.steps };
}
