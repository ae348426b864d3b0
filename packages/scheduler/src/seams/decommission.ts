import type { Settings } from "../api/settings.js";

/**
 * What the map output tracker knows of a shuffle file that has moved.
 * - `registered`: it is its partition's output. `revived`: it is so again, because an earlier migration brought it back.
 * - `lost`: it was the output until an executor loss or a fetch failure. `discarded`: the whole stage has since been cleared.
 * - `replaced`: another run of the task is the output.
 */
export type MigratedFile = "registered" | "revived" | "lost" | "discarded" | "replaced";

/** The policies for an executor that is given notice, and moves its shuffle files to others before it goes. */
export interface DecommissionSeams {
  /** Whether the partition's output is now registered at the file's new place. SPARK-48394, `updateMapOutput`. */
  readonly followsMigration: (file: MigratedFile) => boolean;
  /** Whether a migration that is not followed is kept, in case the file is registered later. SPARK-57994, `addMapOutput`. */
  readonly keepsEarlyMigration: () => boolean;
  /**
   * Whether a finished map task has lost its output with a decommissioned executor. `hasMigrated` means that the output
   * is registered on another host. SPARK-41469, `TaskSetManager.executorLost`.
   */
  readonly lostToDecommission: (output: { readonly hasMigrated: boolean }, settings: Settings) => boolean;
  /**
   * Whether a failure to fetch from a decommissioning executor counts towards the limit on stage attempts.
   * SPARK-40481, `FetchFailed` in `handleTaskCompletion`.
   */
  readonly countsDecommissionFetchFailure: (settings: Settings) => boolean;
}
