export type {
  Block,
  Cell,
  GrowthChart,
  Page,
  Section,
  Series,
  Table,
  Text,
  Timelines,
  Tone,
} from "./page.js";
export { renderPage } from "./render-page.js";
export {
  type Hang,
  type Marker,
  TASK_OUTCOMES,
  type TaskColumns,
  type TaskOutcome,
  type Timeline,
} from "./timeline.js";
export { TimelineRecorder } from "./timeline-recorder.js";
