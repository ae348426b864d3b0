import { replace } from "../patch.js";

/** The stage leaves the running stages and its descendants stop waiting, so it is resubmitted if a job needs it. */
export const fixed = replace({
  abortIgnored(stage, dag) {
    if (stage.running?.isZombie) dag.abandonAttempt(stage);
    const woken = [stage];
    for (const each of woken) for (const child of dag.wakeChildren(each)) woken.push(child);
    dag.submit(woken.filter((each) => !each.isMapStage || dag.hasMapStageJob(each)));
  },
});
