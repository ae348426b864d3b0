/** The settings that advice quotes. No others are kept, since a log's settings may hold secrets. */
export const QUOTED_SETTINGS = [
  "spark.executor.memory",
  "spark.executor.memoryOverhead",
  "spark.executor.cores",
  "spark.executor.instances",
  "spark.executor.pyspark.memory",
  "spark.cores.max",
  "spark.driver.memory",
  "spark.driver.maxResultSize",
  "spark.local.dir",
  "spark.network.timeout",
  "spark.pyspark.python",
  "spark.kryoserializer.buffer.max",
  "spark.rpc.message.maxSize",
  "spark.speculation",
  "spark.sql.adaptive.skewJoin.enabled",
  "spark.sql.ansi.enabled",
  "spark.sql.autoBroadcastJoinThreshold",
  "spark.sql.broadcastTimeout",
  "spark.sql.shuffle.partitions",
  "spark.task.maxFailures",
] as const;

/** What advice may know of the application. */
export interface Circumstances {
  /** The setting's name, with its value if the log has that. */
  quote(setting: (typeof QUOTED_SETTINGS)[number]): string;
  /** The error was the driver's, or that of a task in local mode. */
  readonly isDriversHeap: boolean;
  readonly isInTask: boolean;
}

interface Cause {
  readonly id: string;
  /** Looked for in every exception of the chain. */
  readonly sign: RegExp;
  readonly says: string;
  advice(known: Circumstances): string[];
}

const smallerPartitions = ({ quote }: Circumstances): string =>
  `Or give each task less: repartition, raise ${quote("spark.sql.shuffle.partitions")}, or split a hot key.`;
const moreOverhead = ({ quote }: Circumstances): string =>
  `Raise ${quote("spark.executor.memoryOverhead")}, which covers Python workers and native memory, beside ${quote("spark.executor.memory")}.`;
const noBroadcast = ({ quote }: Circumstances): string =>
  `Join without the broadcast: drop the hint, or set ${quote("spark.sql.autoBroadcastJoinThreshold")} to -1.`;

/** The first whose sign is in the error applies. */
export const CAUSES = [
  {
    id: "result-size",
    sign: /bigger than spark\.driver\.maxResultSize/,
    says: "The tasks' results together are more than the driver accepts.",
    advice: ({ quote }) => [
      "Write the data out, or take less of it, in place of collect, toPandas or a large broadcast.",
      `Or raise ${quote("spark.driver.maxResultSize")}, and ${quote("spark.driver.memory")} with it.`,
    ],
  },
  {
    id: "broadcast-timeout",
    sign: /Could not execute broadcast in|Futures? timed out after \[300 seconds\]/,
    says: "The small side of a broadcast join was not computed in time.",
    advice: (known) => [`Raise ${known.quote("spark.sql.broadcastTimeout")}.`, noBroadcast(known)],
  },
  {
    id: "broadcast-size",
    sign: /Not enough memory to build and broadcast|Cannot broadcast the table/,
    says: "The table to broadcast is too large for the driver's memory, or for Spark's limit.",
    advice: (known) => [noBroadcast(known), `Or raise ${known.quote("spark.driver.memory")}.`],
  },
  {
    id: "disk-full",
    sign: /No space left on device|Disk quota exceeded|ephemeral.storage|Usage of EmptyDir volume|not enough space on the disk|Could not find any valid local directory/,
    says: "A disk was full.",
    advice: ({ quote }) => [
      `Free or add space on that host. Shuffle files and spills go to ${quote("spark.local.dir")}, or the cluster manager's local folders.`,
      "If the job's own shuffle fills it, spread that over more executors.",
    ],
  },
  {
    id: "container-memory",
    sign: /OOMKilled|exceeding (?:\w+ )?memory limits|beyond (?:physical|virtual|the 'PHYSICAL') memory|Exit status: -10[34]\b|low on resource: memory/,
    says: "The executor's container was killed for using more memory than it was given.",
    advice: (known) => [moreOverhead(known), smallerPartitions(known)],
  },
  {
    id: "native-memory",
    sign: /OutOfDirectMemoryError|OutOfMemoryError: (?:Direct buffer|Cannot reserve|Metaspace|unable to create)|Cannot allocate memory/,
    says: "The JVM ran out of memory outside its heap, or of threads.",
    advice: (known) => [moreOverhead(known)],
  },
  {
    id: "heap",
    sign: /OutOfMemoryError|UNABLE_TO_ACQUIRE_MEMORY|(?:code|status:?) 52\b/,
    says: "The JVM's heap ran out of memory.",
    advice: (known) => [
      `Raise ${known.quote(known.isDriversHeap ? "spark.driver.memory" : "spark.executor.memory")}.`,
      known.isInTask
        ? smallerPartitions(known)
        : "Or bring less to the driver: look for collect, toPandas and broadcasts.",
    ],
  },
  {
    id: "preempted",
    sign: /preempt|decommission|spot instance|was deleted by a user or the framework|released on a \*lost\* node|worker lost/i,
    says: "The cluster took the executor or its host away.",
    advice: () => [
      "Use hosts that are not reclaimed, or enable spark.decommission.enabled so that work moves off in time.",
    ],
  },
  {
    id: "sigkill",
    sign: /(?:code|code is|status:?) 137\b/,
    says: "The executor was killed with SIGKILL (exit 137). That is most often the kernel or the container's memory limit.",
    advice: (known) => [
      "Confirm it in the host's kernel log or the pod's status.",
      moreOverhead(known),
      smallerPartitions(known),
    ],
  },
  {
    id: "python-worker",
    sign: /Python worker exited unexpectedly|Python worker failed to connect back|\bMemoryError\b/,
    says: "A Python worker died or did not start. Usual reasons are a kill for memory and a crash in native code.",
    advice: (known) => [
      "Read that executor's stderr, and set spark.python.worker.faulthandler.enabled to see a crash.",
      moreOverhead(known),
    ],
  },
  {
    id: "python-setup",
    sign: /Cannot run program "[^"]*python[^"/]*"|Python in worker has different version|PYTHON_VERSION_MISMATCH/,
    says: "The Python that Spark was told to run is missing there, or is not the driver's version.",
    advice: ({ quote }) => [
      `Point PYSPARK_PYTHON or ${quote("spark.pyspark.python")} at the same Python on every host.`,
    ],
  },
  {
    id: "pipe",
    sign: /Subprocess exited with status|Pipe function .* exited with (?:error )?code|PIPE_FUNCTION_EXITED/,
    says: "A piped command failed.",
    advice: () => [
      "Read the command's own message in that executor's stderr. Spark does not send it to the driver.",
      "Run the command by hand on that partition's input.",
    ],
  },
  {
    id: "missing-program",
    sign: /Cannot run program/,
    says: "A program could not be started.",
    advice: () => ["Install it on every host, or ship it with --files, and check that it is executable."],
  },
  {
    id: "missing-code",
    sign: /No module named|ImportError|ClassNotFoundException|NoClassDefFoundError|NoSuchMethodError|InvalidClassException|DATA_SOURCE_NOT_FOUND/,
    says: "A module or class is missing, or is of another version.",
    advice: ({ isInTask }) => [
      `Install it ${isInTask ? "on the executors" : "on the driver"}, or ship it with --py-files, --archives, --jars or --packages.`,
    ],
  },
  {
    id: "not-serializable",
    sign: /NotSerializableException|not serializable|PicklingError|Could not serialize object/,
    says: "A task holds an object that cannot be sent between the driver and the executors.",
    advice: () => ["Create that object inside the task, as in mapPartitions, or keep it out of the closure."],
  },
  {
    id: "kryo-buffer",
    sign: /Kryo serialization failed: Buffer overflow/,
    says: "One object is larger than Kryo's buffer.",
    advice: ({ quote }) => [
      `Raise ${quote("spark.kryoserializer.buffer.max")}, or make the records smaller.`,
    ],
  },
  {
    id: "task-size",
    sign: /exceeds max allowed: spark\.rpc\.message\.maxSize/,
    says: "A task carries more data than one message may.",
    advice: ({ quote }) => [
      `Broadcast the data or read it from a file, or raise ${quote("spark.rpc.message.maxSize")}.`,
    ],
  },
  {
    id: "heartbeat",
    sign: /heartbeat timed out/i,
    says: "The executor stopped answering, as it does in a long garbage collection or when its host is cut off.",
    advice: ({ quote }) => [
      `Read that executor's log. If it was collecting garbage, raise ${quote("spark.executor.memory")}.`,
      `Raising ${quote("spark.network.timeout")} only waits longer.`,
    ],
  },
  {
    id: "executor-lost",
    sign: /^ExecutorLostFailure/m,
    says: "The task's executor was lost, which counts as a failure of the task.",
    advice: ({ quote }) => [
      "Read that executor's log, and the cluster manager's, to see why it ended.",
      `If executors go for reasons that have nothing to do with the task, raise ${quote("spark.task.maxFailures")}.`,
    ],
  },
  {
    id: "cluster-manager",
    sign: /Master removed our application|All masters are unresponsive|Max number of executor failures|Yarn application has already ended/i,
    says: "The cluster manager refused or ended the application.",
    advice: () => ["Read the cluster manager's log, and the stderr of an executor that failed."],
  },
  {
    id: "fetch-failure",
    sign: /FetchFailedException/,
    says: "A task could not fetch its input from an earlier stage.",
    advice: () => ["Find out why the executor that held that input was lost, or did not answer."],
  },
  {
    id: "access-denied",
    sign: /AccessDenied|AccessControlException|Permission denied|Status Code: 403|403 Forbidden/,
    says: "Access was refused.",
    advice: () => ["Check the credentials that the driver and the executors use, and their rights there."],
  },
  {
    id: "missing-file",
    sign: /FileNotFound|NoSuchFileException|PATH_NOT_FOUND|FILE_NOT_EXIST|[Pp]ath does not exist/,
    says: "A file or folder was not there, or could not be opened.",
    advice: () => [
      "Check the path from every host, and whether another job rewrites it while this one runs.",
    ],
  },
  {
    id: "bad-input",
    sign: /not a Parquet file|CANNOT_READ_FILE_FOOTER|Could not read footer|MALFORMED_RECORD|Malformed (?:records|ORC|CSV)|ParquetDecodingException|ChecksumException|Parquet column cannot be converted/,
    says: "An input file is damaged, or does not have the format or schema that it is read with.",
    advice: () => ["Repair or remove that input, or read it with the right format and schema."],
  },
  {
    id: "bad-value",
    sign: /\[(?:CAST_INVALID_INPUT|CAST_OVERFLOW|DIVIDE_BY_ZERO|ARITHMETIC_OVERFLOW|INVALID_ARRAY_INDEX\w*|CANNOT_PARSE_TIMESTAMP)/,
    says: "A value in the data is not valid for the expression, which ANSI mode makes an error.",
    advice: ({ quote }) => [
      `Clean the value, or use the expression's try_ form. ${quote("spark.sql.ansi.enabled")} sets the mode.`,
    ],
  },
  {
    id: "invalid-query",
    sign: /AnalysisException|ParseException|SQLSTATE: 42/,
    says: "Spark refused the query before it ran.",
    advice: () => ["Correct the query, or what it refers to. Running it again unchanged will not help."],
  },
  {
    id: "barrier-slots",
    sign: /BarrierJobSlotsNumberCheckFailed|barrier stage that requires more slots/,
    says: "A barrier stage has more tasks than the cluster has slots.",
    advice: () => ["Repartition to no more tasks than there are slots, or add executors."],
  },
  {
    id: "context-stopped",
    sign: /SparkContext (?:was|has been) shut ?down|stopped SparkContext|Answer from Java side is empty/,
    says: "Spark had been stopped, or its JVM had died. This error is only the result of that.",
    advice: () => [
      "Give the driver's whole log: the reason comes earlier. A kill for memory leaves none, so check the container too.",
    ],
  },
  {
    id: "exit-status",
    sign: /User app(?:lication)? exited with|stopped with exitCode/,
    says: "The application exited with a failure, and this log does not have its error.",
    advice: () => ["Give the driver's standard output and standard error too."],
  },
] as const satisfies readonly Cause[];

export type CauseId = (typeof CAUSES)[number]["id"] | "user-code" | "unknown";
