import type { Variant } from "@stagelab/scheduler";
import {
  allOf,
  type Playback,
  playScenario,
  RegisteredOutputs,
  type Scenario,
  type Subject,
  type Watcher,
} from "@stagelab/simulator";

/** Also told when each step begins: by its index, and the drain by the number of steps. */
export interface StepWatcher extends Watcher {
  beforeStep?(index: number): void;
}

export interface NamedVariant {
  readonly name: string;
  readonly variant: Variant;
}

/** One scenario, played on one variant. */
export interface Run extends Playback {
  readonly variant: string;
  /** By moment: 0 is the start, then come the steps, then the drain. Empty unless asked for. */
  readonly outputChanges: readonly string[][];
}

interface RunOptions {
  /** Whether the result lists `outputs`. */
  readonly outputs?: boolean;
  /** Whether the run is to be compared with another. */
  readonly compared?: boolean;
  readonly watchers?: readonly StepWatcher[];
}

export function playRun(
  scenario: Scenario,
  { name, variant }: { name: string; variant: Subject },
  options: RunOptions,
): Run {
  const { outputs = false, compared = false, watchers = [] } = options;
  const changes = new RegisteredOutputs();
  const outputChanges: string[][] = [];
  const playback = playScenario(scenario, variant, {
    outputs,
    watcher: allOf(compared ? [changes, ...watchers] : watchers),
    beforeStep(index) {
      outputChanges.push(changes.take("changes"));
      for (const watcher of watchers) watcher.beforeStep?.(index);
    },
  });
  outputChanges.push(changes.take("changes"));
  return { ...playback, variant: name, outputChanges };
}
