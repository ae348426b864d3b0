export type {
  Block,
  Cell,
  CodeLine,
  CodePair,
  GrowthChart,
  Page,
  Section,
  Series,
  Table,
  Text,
  Timelines,
} from "./page.js";
export { isRenderedPage, renderPage } from "./render-page.js";
export {
  type Hang,
  type Marker,
  TASK_OUTCOMES,
  type TaskColumns,
  type TaskOutcome,
  type Timeline,
  type Tone,
} from "./timeline.js";
export { TimelineRecorder } from "./timeline-recorder.js";
