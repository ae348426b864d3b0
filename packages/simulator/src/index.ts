export * from "./cluster/index.js";
export {
  type ExhaustiveExploration,
  type ExhaustiveOptions,
  exploreExhaustively,
} from "./explore/exhaustive.js";
export { type ExploreOptions, explore } from "./explore/explore.js";
export type { Exploration, Finding } from "./explore/findings.js";
export { DriverLog } from "./player/driver-log.js";
export type { InvariantName, Violation } from "./player/invariants.js";
export { type Playback, type PlayOptions, playScenario } from "./player/play.js";
export type * from "./player/result.js";
export { allOf, type Watcher } from "./player/watcher.js";
export { SCENARIO_LIMITS } from "./scenario/check.js";
export { builtInScenarios, formatScenario, readScenario } from "./scenario/files.js";
export { jobSpec, type Setup, settingsOf } from "./scenario/jobs.js";
export { parseScenario } from "./scenario/parse.js";
export { relabelled } from "./scenario/relabel.js";
export { type Scenario, type ScenarioStage, type Step, scenarioJsonSchema } from "./scenario/schema.js";
export { formatTask, formatTaskList, formatTasks, type TaskName, tasksOf } from "./scenario/task-list.js";
