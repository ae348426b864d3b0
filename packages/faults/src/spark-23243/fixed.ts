import { addRule, cannotRollBack, hasFinishedTasks, succeedingStages } from "../rollback-rules.js";

/** An indeterminate stage may run again only while neither it nor any stage below it has a finished task. */
export const fixed = addRule((dag) => ({
  fetchFailed({ mapStage, isFirst, exhausted }) {
    if (exhausted || !isFirst || !mapStage.indeterminate) return;
    for (const stage of [mapStage, ...succeedingStages(mapStage)]) {
      if (!stage.isGone && hasFinishedTasks(stage)) dag.abort(stage, cannotRollBack(stage));
    }
  },
}));
