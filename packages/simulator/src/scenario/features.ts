import type { Feature } from "@stagelab/scheduler";
import type { Subject } from "../harness/subject.js";
import { type Setup, settingsOf } from "./jobs.js";
import { MODELLED_SETTINGS, type Step } from "./schema.js";

type Script = Setup & { readonly steps?: readonly Step[] };

export const isDecommission = (step: Step): boolean =>
  step.op === "decommission" || (step.op === "lose" && step.reason === "decommissioned");

const FEATURES: Record<Feature, { readonly words: string; isIn(script: Script): boolean | undefined }> = {
  "random-output": { words: "random stages", isIn: ({ stages }) => stages.some(({ output }) => output) },
  checksums: { words: "checksum retry", isIn: (setup) => settingsOf(setup).checksumRetry },
  time: {
    words: "speculation or locality waits",
    isIn: (setup) => settingsOf(setup).speculation || settingsOf(setup).localityWaitMs !== 0,
  },
  "map-stage-jobs": { words: "map-stage jobs", isIn: ({ jobs }) => jobs?.some((job) => job.mapStageOnly) },
  barrier: {
    words: "barrier stages or rounds of offers",
    isIn: ({ stages, steps }) =>
      stages.some(({ barrier }) => barrier) || steps?.some((step) => "executors" in step),
  },
  decommission: { words: "decommissioning", isIn: ({ steps }) => steps?.some(isDecommission) },
};

export const unrecordedIn = (subject: Subject): readonly Feature[] => subject.unrecorded ?? [];

/** The scenario's settings that the subject does not model. Real Spark accepts every setting. */
export const unmodelledSettings = ({ conf }: Setup, subject: Subject): string[] =>
  typeof subject === "function" ? [] : Object.keys(conf).filter((name) => !MODELLED_SETTINGS.includes(name));

/** Names the scenario's features and settings that the subject does not model. If there are any, it is not played. */
export function refusedFeatures(setup: Script, subject: Subject): string[] {
  const features = unrecordedIn(subject).filter((feature) => FEATURES[feature].isIn(setup));
  return [...features.map((feature) => FEATURES[feature].words), ...unmodelledSettings(setup, subject)];
}
