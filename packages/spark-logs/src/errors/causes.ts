/** The settings that advice quotes. No others are kept, since a log's settings may hold secrets. */
export const QUOTED_SETTINGS = [
  "spark.executor.memory",
  "spark.executor.memoryOverhead",
  "spark.executor.cores",
  "spark.executor.instances",
  "spark.executor.pyspark.memory",
  "spark.cores.max",
  "spark.driver.memory",
  "spark.driver.memoryOverhead",
  "spark.driver.maxResultSize",
  "spark.local.dir",
  "spark.network.timeout",
  "spark.pyspark.python",
  "spark.kryoserializer.buffer.max",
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
  /** False if the log is from a release before that one. */
  since(release: string): boolean;
  /** Whose JVM it happened in. A task in local mode runs in the driver's. */
  readonly side: "driver" | "executor";
  readonly isInTask: boolean;
}

interface Cause {
  readonly id: string;
  /** Tried on every exception of the chain. */
  readonly sign: RegExp;
  readonly says: string;
  advice(known: Circumstances): string[];
}

/** A sign begins at an exception's class, or at the start of its message, so that a word in the user's data is none. */
const opening = (...signs: string[]): RegExp =>
  new RegExp(String.raw`^(?:[\w.$]+: )*(?:[\w$]+\.)*(?:\[[A-Z_.]+\] )?(?:${signs.join("|")})`, "m");
const thrown = (classes: string): string => `(?:${classes})(?::|$)`;
/** A loss's reason is the cluster manager's own text. */
const lost = (words: string): string => `ExecutorLostFailure: .*(?:${words})`;
const exited = (codes: string): string => lost(String.raw`(?:code|code is|status):? (?:${codes})\b`);
const ioError = (words: string): string =>
  `(?:IOException|FileNotFoundException|FileSystemException|FSError|OSError|SparkOutOfMemoryError): .*(?:${words})`;

const smallerPartitions = ({ quote }: Circumstances): string =>
  `Or give each task less: repartition, raise ${quote("spark.sql.shuffle.partitions")}, or split a hot key.`;
const moreOverhead = ({ quote, since, side }: Circumstances): string =>
  `Raise ${since("2.3.0") ? quote(`spark.${side}.memoryOverhead`) : `spark.yarn.${side}.memoryOverhead`}, ` +
  `which on YARN and Kubernetes covers Python workers and native memory, beside ${quote(`spark.${side}.memory`)}.`;
const jvmOption = ({ side }: Circumstances, option: string): string =>
  `Raise -XX:${option} in spark.${side}.extraJavaOptions, and give the container room for it.`;
const readExecutorLog = (): string[] => ["Read the end of that executor's own log."];

/** The first whose sign is in the error applies. */
export const CAUSES = [
  {
    id: "result-size",
    sign: opening(
      "Total size of serialized results of .* is bigger than",
      "Result for task .* is larger than maxResultSize",
    ),
    says: "The tasks' results together are more than the driver accepts.",
    advice: ({ quote }) => [
      "Write the data out, or take less of it, in place of collect, toPandas or a large broadcast.",
      `Or raise ${quote("spark.driver.maxResultSize")}, and ${quote("spark.driver.memory")} with it.`,
    ],
  },
  {
    id: "broadcast-timeout",
    sign: opening("Could not execute broadcast in"),
    says: "The small side of a broadcast join was not computed in time.",
    advice: ({ quote }) => [
      `Raise ${quote("spark.sql.broadcastTimeout")}.`,
      `Or join without the broadcast: drop the hint, or set ${quote("spark.sql.autoBroadcastJoinThreshold")} to -1.`,
    ],
  },
  {
    id: "broadcast-size",
    sign: opening("Not enough memory to build and broadcast", "Cannot broadcast the table"),
    says: "The table to broadcast is too large for the driver's memory, or for Spark's limit.",
    advice: ({ quote }) => [
      `Drop the broadcast hint, or set ${quote("spark.sql.autoBroadcastJoinThreshold")} to -1.`,
    ],
  },
  {
    id: "disk-full",
    sign: opening(
      ioError("No space left on device|Disk quota exceeded|not enough space on the disk"),
      lost("ephemeral.storage|Usage of EmptyDir volume"),
      "Could not find any valid local directory",
    ),
    says: "A disk was full.",
    advice: ({ quote }) => [
      `Free or add space on that host. Shuffle files and spills go to ${quote("spark.local.dir")}, or the cluster manager's local folders.`,
      "If the job's own shuffle fills it, spread that over more executors.",
    ],
  },
  {
    id: "container-memory",
    sign: opening(
      lost(
        String.raw`OOMKilled|exceeding (?:\w+ )?memory limits|beyond (?:physical|virtual|the 'PHYSICAL') memory|low on resource: memory`,
      ),
      exited("-10[34]"),
    ),
    says: "The executor's container was killed for using more memory than it was given.",
    advice: (known) => [moreOverhead(known), smallerPartitions(known)],
  },
  {
    id: "native-memory",
    sign: opening(thrown("OutOfDirectMemoryError"), "OutOfMemoryError: (?:Direct buffer|Cannot reserve)"),
    says: "The JVM reached its own limit on direct buffers, which by default is the size of its heap.",
    advice: (known) => [jvmOption(known, "MaxDirectMemorySize")],
  },
  {
    id: "native-memory",
    sign: opening("OutOfMemoryError: (?:Metaspace|Compressed class space)"),
    says: "The JVM reached its own limit on the memory for classes.",
    advice: (known) => [jvmOption(known, "MaxMetaspaceSize")],
  },
  {
    id: "native-memory",
    sign: opening("OutOfMemoryError: unable to create"),
    says: "The operating system refused the JVM another thread.",
    advice: () => [
      "Look for threads or clients that are never closed, and at the limit on processes (ulimit -u).",
    ],
  },
  {
    id: "heap",
    sign: opening(thrown("(?:Spark)?OutOfMemoryError"), exited("52")),
    says: "The JVM's heap ran out of memory.",
    advice: (known) => [
      `Raise ${known.quote(`spark.${known.side}.memory`)}.`,
      known.isInTask
        ? smallerPartitions(known)
        : "Or bring less to the driver: look for collect, toPandas and broadcasts.",
    ],
  },
  {
    id: "preempted",
    sign: opening(
      lost(
        String.raw`[Pp]reempt|[Dd]ecommission|[Ss]pot instance|deleted by a user|on a \*lost\* node|[Ww]orker lost`,
      ),
    ),
    says: "The cluster took the executor or its host away.",
    advice: ({ since }) => [
      `Use hosts that are not reclaimed${since("3.1.0") ? ", or enable spark.decommission.enabled so that work moves off in time" : ""}.`,
    ],
  },
  {
    id: "sigkill",
    sign: opening(exited("137")),
    says: "The executor was killed with SIGKILL (exit 137). That is most often the kernel or the container's memory limit.",
    advice: (known) => [
      "Confirm it in the host's kernel log or the pod's status.",
      moreOverhead(known),
      smallerPartitions(known),
    ],
  },
  {
    id: "python-worker",
    sign: opening("Python worker (?:exited unexpectedly|failed to connect back)"),
    says: "A Python worker died or did not start. Usual reasons are a kill for memory and a crash in native code.",
    advice: (known) => [
      `Read that executor's stderr${known.since("3.2.0") ? ", and set spark.python.worker.faulthandler.enabled to see a crash" : ""}.`,
      moreOverhead(known),
    ],
  },
  {
    id: "python-setup",
    sign: opening('Cannot run program "[^"]*python[^"/]*"', "Python in worker has different version"),
    says: "The Python that Spark was told to run is missing there, or is not the driver's version.",
    advice: ({ quote, since }) => [
      `Point PYSPARK_PYTHON${since("2.1.0") ? ` or ${quote("spark.pyspark.python")}` : ""} at the same Python on every host.`,
    ],
  },
  {
    id: "pipe",
    sign: opening("Subprocess exited with status", "Pipe function .* exited with (?:error )?code"),
    says: "A piped command failed.",
    advice: () => [
      "Read the command's own message in that executor's stderr. Spark does not send it to the driver.",
      "Run the command by hand on that partition's input.",
    ],
  },
  {
    id: "missing-code",
    sign: opening(
      thrown("NoSuchMethodError|NoSuchFieldError|AbstractMethodError|InvalidClassException"),
      "NoClassDefFoundError: scala/",
    ),
    says: "A library is there, but in another version than its caller was built for.",
    advice: () => [
      "Use libraries that were built for this version of Spark and of Scala, and the same ones on every host.",
    ],
  },
  {
    id: "missing-code",
    sign: opening(
      thrown("ModuleNotFoundError|(?:Spark)?ClassNotFoundException"),
      "ImportError: No module",
      "NoClassDefFoundError: (?!Could not init)",
    ),
    says: "A module or class is missing.",
    advice: ({ isInTask }) => [
      `Install it ${isInTask ? "on the executors" : "on the driver"}, or ship it with --py-files, --jars or --packages.`,
    ],
  },
  {
    id: "not-serializable",
    sign: opening(
      thrown("NotSerializableException|PicklingError"),
      "Task not serializable|Failed to serialize task",
      "[Tt]ask .* had a not serializable result",
    ),
    says: "A task holds an object that cannot be sent between the driver and the executors.",
    advice: () => ["Create that object inside the task, as in mapPartitions, or keep it out of the closure."],
  },
  {
    id: "kryo-buffer",
    sign: opening("Kryo serialization failed: Buffer overflow"),
    says: "One object is larger than Kryo's buffer.",
    advice: ({ quote }) => [
      `Raise ${quote("spark.kryoserializer.buffer.max")}, or make the records smaller.`,
    ],
  },
  {
    id: "heartbeat",
    sign: opening(lost("heartbeat timed out"), exited("56")),
    says: "The executor's heartbeats did not reach the driver, as in a long garbage collection or when a host is cut off.",
    advice: ({ quote }) => [
      `Read that executor's log. If it was collecting garbage, raise ${quote("spark.executor.memory")}.`,
      `Raising ${quote("spark.network.timeout")} only waits longer.`,
    ],
  },
  ...(
    [
      ["5[01]", "an uncaught exception in one of its threads"],
      ["53", "it could not create a local folder"],
      ["57", "a task that was killed would not stop"],
      ["58", "its block manager could not register with the driver again"],
    ] as const
  ).map(([codes, meaning]) => ({
    id: "executor-lost" as const,
    sign: opening(exited(codes)),
    says: `The executor ended itself. Its exit code means: ${meaning}.`,
    advice: readExecutorLog,
  })),
  {
    id: "cluster-manager",
    sign: opening(
      "(?:Exiting due to error from cluster scheduler: )?(?:Master removed our application|All masters are unresponsive)",
      "Max number of executor failures",
      "Yarn application has already ended",
    ),
    says: "The cluster manager refused or ended the application.",
    advice: () => ["Read the cluster manager's log, and the stderr of an executor that failed."],
  },
  {
    id: "fetch-failure",
    sign: opening(thrown("(?:Metadata)?FetchFailedException")),
    says: "A task could not fetch its input from an earlier stage.",
    advice: () => ["Find out why the executor that held that input was lost, or did not answer."],
  },
  {
    id: "missing-file",
    sign: opening(
      "(?:Spark)?FileNotFound(?:Exception|Error): (?!.*(?:Permission denied|Too many open files))",
      thrown("NoSuchFileException"),
      "(?:Input p|P)ath does not exist",
      String.raw`\[FAILED_READ_FILE\.FILE_NOT_EXIST`,
    ),
    says: "A file or folder was not there.",
    advice: () => [
      "Check the path from every host, and whether another job rewrites it while this one runs.",
    ],
  },
  {
    id: "bad-input",
    sign: opening(
      thrown("ParquetDecodingException|ChecksumException"),
      String.raw`\S+ is not a Parquet file`,
      "Could not read footer|Malformed (?:records|ORC|CSV)|Parquet column cannot be converted",
    ),
    says: "An input file is damaged, or does not have the format or schema that it is read with.",
    advice: () => ["Repair or remove that input, or read it with the right format and schema."],
  },
  {
    id: "bad-value",
    sign: opening(
      String.raw`\[(?:CAST_INVALID_INPUT|CAST_OVERFLOW|DIVIDE_BY_ZERO|ARITHMETIC_OVERFLOW|INVALID_ARRAY_INDEX|CANNOT_PARSE_TIMESTAMP)`,
    ),
    says: "A value in the data is not valid for the expression, which ANSI mode makes an error.",
    advice: ({ quote }) => [
      `Clean the value, or use the expression's try_ form. ${quote("spark.sql.ansi.enabled")} sets the mode.`,
    ],
  },
  {
    id: "invalid-query",
    sign: opening(
      thrown("(?:Extended)?AnalysisException|ParseException(?<!text.ParseException)"),
      String.raw`\[[A-Z_.]+\] .*SQLSTATE: 42`,
    ),
    says: "Spark refused the query before it ran.",
    advice: () => ["Correct the query, or what it refers to. Running it again unchanged will not help."],
  },
  {
    id: "barrier-slots",
    sign: opening(thrown("BarrierJobSlotsNumberCheckFailed"), String.raw`\[SPARK-24819\]`),
    says: "A barrier stage has more tasks than the cluster has slots.",
    advice: () => ["Repartition to no more tasks than there are slots, or add executors."],
  },
  {
    id: "context-stopped",
    sign: opening(
      String.raw`(?:Job \d+ cancelled because )?SparkContext (?:was|has been) shut ?down`,
      "Cannot call methods on a stopped SparkContext|Answer from Java side is empty",
    ),
    says: "Spark had been stopped, or its JVM had died. This error is only the result of that.",
    advice: () => [
      "Give the driver's whole log: the reason comes earlier. A kill for memory leaves none, so check the container too.",
    ],
  },
  {
    id: "exit-status",
    sign: opening("User app(?:lication)? exited with|It stopped with exitCode"),
    says: "The application exited with a failure, and this log does not have its error.",
    advice: () => ["Give the driver's standard output and standard error too."],
  },
] as const satisfies readonly Cause[];

export type CauseId = (typeof CAUSES)[number]["id"] | "user-code" | "unknown";
