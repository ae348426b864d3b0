import type { TaskOutcome } from "./timeline.js";

// No reds: those are kept for what went wrong.
const HUES = [212, 160, 268, 42, 188, 95];
const SHADES = 3;

export const OUTCOME_LABELS: Readonly<Record<TaskOutcome, string>> = {
  succeeded: "succeeded",
  failed: "failed",
  fetchFailed: "fetch failed",
  lost: "lost with its executor",
  killed: "killed",
  running: "still running",
};

export function seriesColor(index: number, shade = 0): string {
  return `hsl(${HUES[index % HUES.length]} 58% var(--shade-${shade % SHADES}))`;
}

/** A success shows its stage as a hue and its attempt as a shade. Any other outcome has a colour of its own. */
export function taskColor(outcome: TaskOutcome, stage: number, attempt: number): string {
  return outcome === "succeeded" ? seriesColor(stage, attempt) : `var(--${outcome})`;
}
