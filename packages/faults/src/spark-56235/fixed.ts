import { type CopyFinder, ExecutorIndex, type Launches } from "@stagelab/scheduler";
import { replace } from "../patch.js";

/** Indexes launches by executor, so a loss visits only that executor's tasks. Each loss first indexes any new ones. */
class IndexedLaunches implements CopyFinder {
  private readonly index: ExecutorIndex;
  private indexed = 0;

  constructor(private readonly launches: Launches) {
    this.index = new ExecutorIndex(launches.size);
  }

  copiesOn(executor: number): number[] {
    const { index, launches } = this;
    for (; this.indexed < launches.size; this.indexed++)
      index.add(launches.executorOf(this.indexed), this.indexed);
    return index.on(executor);
  }
}

export const fixed = replace({ copyFinder: (launches) => new IndexedLaunches(launches) });
