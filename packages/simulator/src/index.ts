export type { InvariantName, Violation } from "./checkers/violation.js";
export * from "./cluster/index.js";
export type { Harness } from "./harness/harness.js";
export { type DrivenScheduler, SchedulerLoops, type Subject } from "./harness/subject.js";
export type { ExecutorState, TaskRun } from "./harness/task-runs.js";
export { allOf, type Watcher } from "./harness/watcher.js";
export { doesWorse } from "./player/compare.js";
export { DriverLog } from "./player/driver-log.js";
export { type Playback, type PlayOptions, playScenario } from "./player/play.js";
export { RegisteredOutputs } from "./player/registered-outputs.js";
export type * from "./player/result.js";
export { ScenarioHarness } from "./player/scenario-harness.js";
export { Transcript } from "./player/transcript.js";
export { readText } from "./read-text.js";
export { SCENARIO_LIMITS } from "./scenario/check.js";
export { refusedFeatures } from "./scenario/features.js";
export { builtInScenarios, formatScenario, readScenario } from "./scenario/files.js";
export { jobSpec, type Setup, settingsOf } from "./scenario/jobs.js";
export { coresIn } from "./scenario/offers.js";
export { parseScenario } from "./scenario/parse.js";
export { Labels } from "./scenario/relabel.js";
export { type Scenario, type ScenarioStage, type Step, scenarioJsonSchema } from "./scenario/schema.js";
export {
  byName,
  formatTask,
  formatTaskList,
  formatTasks,
  type TaskName,
  tasksOf,
} from "./scenario/task-list.js";
export type { Builds } from "./search/blame.js";
export type { Screen } from "./search/divergences.js";
export {
  type ExhaustiveExploration,
  type ExhaustiveOptions,
  exploreExhaustively,
} from "./search/exhaustive.js";
export { type ExploreOptions, explore } from "./search/explore.js";
export type { Exploration, Finding } from "./search/findings.js";
export {
  findRegressions,
  type Regression,
  type RegressionOptions,
  type Regressions,
} from "./search/regressions.js";
export { type Attempt, type Shrunk, shrink, type Trial } from "./search/shrink.js";
export { randomTrace, TRACE_FEATURES, type TraceFeature, type TraceRequest } from "./search/trace.js";
