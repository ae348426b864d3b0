export type { Activity, LoggedTask } from "./activity.js";
export type { ExecutorLosses } from "./analysis/executor-losses.js";
export type { Blamed, Finding, FindingBase, RootCause, Verdict } from "./analysis/findings.js";
export { type DiagnoseOptions, type Diagnosis, diagnose } from "./diagnose.js";
export type { Replay } from "./lab/reproduce.js";
export type { LogInput } from "./readers/read-logs.js";
export type { Application } from "./survey.js";
