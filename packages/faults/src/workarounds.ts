// Workarounds that several faults share.

export const AVOID_RANDOM_OUTPUT =
  "Checkpoint the random data to reliable storage before its shuffle, or derive the key from the row.";

const SHUFFLE_SERVICE = "On YARN or a standalone cluster, turn on the external shuffle service.";

/** `TaskSetManager.executorLost` requeues no finished task if either of these keeps the executor's outputs. */
export const KEEP_SHUFFLE_FILES = `${SHUFFLE_SERVICE} On Kubernetes, from Spark 3.5, use a shuffle plugin with reliable storage.`;

/** For a fault that was fixed before Spark had such plugins. */
export const SHUFFLE_SERVICE_ONLY = `${SHUFFLE_SERVICE} Kubernetes has no such service, and no other workaround.`;
