import { replace } from "../patch.js";

/** It does not count, unless `spark.stage.ignoreDecommissionFetchFailure` is turned off. */
export const fixed = replace({
  countsDecommissionFetchFailure: (settings) => settings.ignoreDecommissionFetchFailure === false,
});
