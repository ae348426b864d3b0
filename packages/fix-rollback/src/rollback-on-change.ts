import type { DagPort, OutputVerdict, Rollback, StageView, TaskSetView } from "@stagelab/scheduler";
import { Lineage } from "./lineage.js";

/** Without a checksum, two runs of a stage that says it varies must be taken to differ. */
const cannotCompare = (stage: StageView, checksum: number): boolean => checksum === 0 && stage.indeterminate;

/** When an output is replaced by one that differs, everything derived from the old one stops counting. */
export class RollbackOnChange implements Rollback {
  private readonly lineage = new Lineage();

  constructor(private readonly dag: DagPort) {}

  beforeAttempt({ id, partitions, parents }: StageView): void {
    const inputs = parents.map((parent) => parent.id);
    this.lineage.start(id, partitions, inputs);
  }

  /** A straggler or a speculative copy has no need to replace an output that may have been read. */
  judgeOutput({ stage }: TaskSetView, partition: number, checksum: number): OutputVerdict {
    if (!stage.has(partition)) return "register";
    const same = !cannotCompare(stage, checksum) && this.lineage.matches(stage.id, partition, checksum);
    return same ? "register" : "discard";
  }

  outputRegistered({ stage }: TaskSetView, partition: number, checksum: number): void {
    const stale = cannotCompare(stage, checksum)
      ? this.lineage.invalidate(stage.id)
      : this.lineage.record(stage.id, partition, checksum);
    if (stale.length > 0) this.rollBack(stale);
  }

  released(stage: number): void {
    this.lineage.release(stage);
  }

  private rollBack(stale: readonly number[]): void {
    const { dag } = this;
    const interrupted: StageView[] = [];
    for (const id of stale) {
      // Outputs that were kept from an ended job have no stage.
      const stage = dag.stage(id);
      if (stage && !stage.isMapStage && !stage.holdsResults && stage.missingCount < stage.partitions) {
        dag.abort(stage, { kind: "aborted", reason: "indeterminate", stage: id });
        continue;
      }
      if (stage) dag.discardTaskSets(stage);
      if (stage?.running) {
        dag.abandonAttempt(stage);
        interrupted.push(stage);
      }
      if (stage?.holdsResults) dag.discardResults(stage);
      else dag.unregisterOutputs(id);
    }
    dag.submit(interrupted);
  }
}
