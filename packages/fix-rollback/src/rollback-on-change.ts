import type { DagPort, Rollback, StageView } from "@stagelab/scheduler";
import { Lineage } from "./lineage.js";

/** Without a checksum, two runs of a stage that says it varies must be taken to differ. */
const cannotCompare = (stage: StageView, checksum: number): boolean => checksum === 0 && stage.indeterminate;

function rollBack(stale: readonly number[], dag: DagPort): void {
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

/** When an output is replaced by one that differs, everything derived from the old one stops counting. */
export function rollBackOnChange(dag: DagPort): Rollback {
  const lineage = new Lineage();
  return {
    beforeAttempt: ({ id, partitions, parents }) =>
      lineage.start(
        id,
        partitions,
        parents.map((parent) => parent.id),
      ),
    // A straggler or a speculative copy has no need to replace an output that may have been read.
    judgeOutput({ stage }, partition, checksum) {
      if (!stage.has(partition)) return "register";
      const same = !cannotCompare(stage, checksum) && lineage.matches(stage.id, partition, checksum);
      return same ? "register" : "discard";
    },
    outputRegistered({ stage }, partition, checksum) {
      const stale = cannotCompare(stage, checksum)
        ? lineage.invalidate(stage.id)
        : lineage.record(stage.id, partition, checksum);
      if (stale.length > 0) rollBack(stale, dag);
    },
    released: (stage) => lineage.release(stage),
  };
}
