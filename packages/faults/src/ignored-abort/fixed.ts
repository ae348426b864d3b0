import { replace } from "../patch.js";

/** Nothing waits for the stage any more. It runs again only if a job comes to lack it. */
export const fixed = replace({
  abortIgnored(stage, dag) {
    if (stage.running?.isZombie) dag.abandonAttempt(stage);
    const woken = [stage];
    for (const each of woken) for (const child of dag.wakeChildren(each)) woken.push(child);
    dag.submit(woken.filter((each) => !each.isMapStage || dag.hasMapStageJob(each)));
  },
});
