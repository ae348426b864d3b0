const TASK = String.raw`(?<index>\d{1,7})\.(?<copy>\d+) in stage (?<stage>\d+)\.(?<attempt>\d+)`;
const STAGE = String.raw`(?<kind>ShuffleMap|Result)Stage (?<stage>\d{1,9})\b`;
const STREAM = String.raw`(?<name>.*?) ?\[id = (?<id>[^,]+), runId = (?<runId>[^\]]+)\]`;
const RDD = String.raw`(?: \(.{0,200}?\[(?<rdd>\d+)\] at (?:(?<site>\w+ at [^\s)]+)\))?)?`;
const PLACE = String.raw`(?<host>[^\s,()]+)(?:,? ?executor (?<executor>[^\s,():]+))?`;

/**
 * What the scheduler logs, from Spark 1.6 to 4.x: each message's fixed opening, then a pattern for the rest.
 * A call site or a reason may span lines. Messages are found by their words alone, since the layout and the logger's name differ between sites.
 */
const MESSAGES = {
  version: ["Running Spark version ", String.raw`(?<version>\d\S*)`],
  registered: [
    "Registered executor",
    String.raw`.*?(?:\((?<host>[^()\s]+):\d+\))? with ID (?<executor>[^\s,]+)(?:, +ResourceProfileId (?<profile>\d+))?`,
  ],
  localExecutor: ["Starting executor ID driver on host ", String.raw`(?<host>\S+)`],
  executorLost: ["Lost executor ", String.raw`(?<executor>\S+) on \S+?:\s?(?<reason>[^]*)`],
  launchFailed: ["Executor ", String.raw`app-\S+/(?<executor>\d+) removed: (?<reason>.*)`],
  containerFailed: [
    "Requesting driver to remove executor ",
    String.raw`(?<executor>\S+) for reason (?<reason>[^]*)`,
  ],
  // Before 2.3 this names no executor. The allocator's own line about the same container is passed over.
  unnamedContainerFailed: [
    "YarnSchedulerEndpoint\\W+Container marked as failed: ",
    String.raw`(?<executor>\S+) on host: \S+ (?<reason>[^]*)`,
  ],
  executorRetired: [
    "Executor ",
    String.raw`(?<executor>\S+) on \S+ (?:is )?(?<reason>killed by driver|decommissioned)`,
  ],
  executorFailed: ["Executor lost: ", String.raw`(?<executor>\S+) \(epoch`],
  filesLost: ["Shuffle files lost for executor: ", String.raw`(?<executor>\S+)`],
  hostFilesLost: [
    "Shuffle files lost for ",
    String.raw`(?:host:|(?<worker>worker) \S+ on host) (?<host>\S+)`,
  ],
  excluded: ["(?:Blacklisting|Excluding) (?:executor|node)|Decommission executors", ""],
  jobStarted: ["Got ", String.raw`(?<mapStage>map stage )?job (?<job>\d+) \(`],
  finalStage: ["Final stage: ", STAGE],
  finalParents: ["Parents of final stage: ", "(?<parents>.*)"],
  missingParents: ["Missing parents found for ", `${STAGE}: (?<parents>.*)`],
  submitting: ["Submitting ", STAGE + RDD],
  submittingTasks: [
    "Submitting ",
    String.raw`(?<tasks>\d{1,7}) missing tasks from ${STAGE}${RDD}(?:[^]*for partitions \w+\((?<first>[\d, ]*)\))?`,
  ],
  taskSetAdded: [
    "Adding task set ",
    String.raw`(?<stage>\d+)\.(?<attempt>\d+) with (?<tasks>\d{1,7}) tasks(?: resource profile (?<profile>\d+))?`,
  ],
  taskSetRemoved: ["Removed TaskSet ", String.raw`(?<stage>\d+)\.(?<attempt>\d+),? whose`],
  taskStarted: [
    "Starting task ",
    String.raw`${TASK} \(TID (?<id>\d+)(?:, |\) \()${PLACE},(?: partition (?<partition>\d{1,7}),)?`,
  ],
  taskFinished: [
    "Finished task ",
    String.raw`${TASK} \(TID (?<id>\d+)\) in (?<took>\d+) ms on (?<host>\S+)(?: \(executor (?<executor>\S+)\))? ` +
      String.raw`\((?<finished>\d+)/(?<tasks>\d{1,7})\)`,
  ],
  taskFinishedAgain: ["Ignoring task-finished event for ", `(?:task )?${TASK}`],
  taskLost: [
    "Lost task ",
    String.raw`${TASK} \(TID (?<id>\d+)(?:, |\) \(|\) on )${PLACE}\)?: (?<reason>[^]*)`,
  ],
  taskLimit: ["Task ", String.raw`\d+ in stage (?<stage>\d+)\.\d+ failed \d+ times; aborting job`],
  requeued: ["Resubmitted ShuffleMapTask", String.raw`\((?<stage>\d+), (?<partition>\d{1,7})\)`],
  bogus: [
    "Ignoring (?:possibly bogus )?ShuffleMapTask",
    String.raw`\((?<stage>\d+), (?<partition>\d{1,7})\)`,
  ],
  indeterminate: ["The shuffle map stage ", `${STAGE} with indeterminate output was (?<how>failed|retried)`],
  checksumChanged: ["Checksum of map output changes ", String.raw`.* for task (?<id>\d+)`],
  outputRevived: ["Recover ", String.raw`\d+ BlockManagerId`],
  barrierStage: [
    "Successfully scheduled all the |Skip current round of ",
    String.raw`.*? for barrier stage (?<stage>\d+)`,
  ],
  barrierSync: [
    "Barrier sync epoch ",
    String.raw`.* received update from Task (?<id>\d+), current progress: (?<arrived>\d+)/(?<expected>\d+)`,
  ],
  granted: ["Granted executor ID ", String.raw`\S+/(?<executor>\d+) on \S+ \S+ with (?<cores>\d+) core`],
  fetchFailure: [
    "Marking ",
    String.raw`${STAGE} [^]* as failed due to a fetch failure from ShuffleMapStage (?<parent>\d+)`,
  ],
  stageEnded: [
    String.raw`(?=(?:ShuffleMap|Result)Stage \d)`,
    String.raw`${STAGE} \((?<name>[^]*?)\) (?:finished in |failed in \S+ \w+ due to (?<reason>[^]*))`,
  ],
  resubmitting: ["Resubmitting ", String.raw`(?:failed stages|\w+Stage \d)`],
  cancelling: ["Cancell?ing stage ", String.raw`(?<stage>\d+)`],
  askedToCancel: ["Asked to cancel job ", String.raw`(?<job>\d+)`],
  jobEnded: ["Job ", String.raw`(?<job>\d+) (?<result>finished|failed): [^]*, took `],
  abortIgnored: ["Ignoring failure of ", `${STAGE} because all jobs`],
  resultsTooLarge: [
    "Total size of serialized results of ",
    String.raw`\d+ tasks .* is bigger than spark\.driver\.maxResultSize.*`,
  ],
  // Spark repeats a job's reason as it kills the tasks. That is no news.
  echo: ["Killing all running tasks|Executor (?:is trying to kill|interrupted and killed|killed) ", ""],
  aborted: ["Job aborted due to stage failure:", "[^]*"],
  submitted: ["Submitted application: ", "(?<name>.*)"],
  identified: [
    "Logging events to |Connected to Spark cluster with app ID |Submitted application application_",
    ".*",
  ],
  applicationAttempt: ["ApplicationAttemptId: ", String.raw`appattempt_\d+_\d+_(?<attempt>\d+)`],
  configuration: ["Spark configuration:", "[^]*"],
  defaultProfile: ["Default ResourceProfile created", ".*"],
  starved: ["Initial job has not accepted any resources", ""],
  allocationFailed: ["Failed to allocate a page ", String.raw`\(\d+ bytes\)`],
  barrierCheck: ["Barrier stage in job ", String.raw`\d+ requires \d+ slots, but only \d+ are available\..*`],
  streamStarted: ["Starting ", STREAM],
  streamEnded: ["Query ", `${STREAM} (?:was stopped|terminated with error(?<reason>[^]*))`],
  fatal: [
    "User class threw exception:|Error initializing SparkContext\\.|Application has been killed\\. Reason:",
    "(?<reason>[^]*)",
  ],
  finalStatus: [
    "Final app status: ",
    String.raw`(?<status>[A-Z]+)(?:, exitCode: -?\d+, \(reason: (?<reason>[^]*)\))?`,
  ],
  shutdownHook: [String.raw`Invoking stop\(\) from shutdown hook`, ""],
  eventsDropped: ["Dropping event from queue eventLog", ""],
  stopped: [
    "(?:SparkContext is stopping|Shutting down all executors|Successfully stopped SparkContext)",
    String.raw`(?: with exitCode (?<exitCode>\d+))?`,
  ],
} as const;

type MessageKind = keyof typeof MESSAGES;
export type Groups = Readonly<Record<string, string | undefined>>;

export interface Message {
  readonly kind: MessageKind;
  readonly prefix: string;
  readonly text: string;
  readonly groups: Groups;
}

interface Candidates {
  /** Matches the opening of any of them. */
  readonly openings: RegExp;
  readonly patterns: readonly { readonly kind: MessageKind; readonly pattern: RegExp }[];
}

const codeOf = (text: string, at: number): number =>
  (text.charCodeAt(at) << 16) | (text.charCodeAt(at + 1) << 8) | text.charCodeAt(at + 2);

/** Every opening starts with a capitalised word, so three letters rule out most words of a line, and most messages. */
function indexByFirstLetters(): Map<number, Candidates> {
  const messages = Object.entries(MESSAGES).map(([kind, [opening, rest]]) => ({
    kind: kind as MessageKind,
    opening,
    pattern: new RegExp(`(?:${opening})${rest}`, "y"),
  }));
  // The commonest messages are tried first.
  messages.sort((a, b) => Number(b.kind.startsWith("task")) - Number(a.kind.startsWith("task")));
  const index = new Map<number, Candidates>();
  for (const letters of new Set(messages.flatMap(({ opening }) => opening.match(/[A-Z][a-z]{2}/g) ?? []))) {
    const patterns = messages.filter(({ opening }) => opening.includes(letters));
    const openings = new RegExp(patterns.map(({ opening }) => opening).join("|"), "y");
    index.set(codeOf(letters, 0), { openings, patterns });
  }
  return index;
}

const CANDIDATES = indexByFirstLetters();
const CAPITALISED = /\b[A-Z][a-z]/g;
const MAX_FALSE_OPENINGS = 8;

/** The message that begins in the entry's first line. One that quotes another comes before what it quotes. */
export function findMessage(entry: string): Message | undefined {
  const newline = entry.indexOf("\n");
  const line = newline < 0 ? entry : entry.slice(0, newline);
  CAPITALISED.lastIndex = 0;
  for (let tries = 0; tries < MAX_FALSE_OPENINGS && CAPITALISED.test(line); ) {
    const at = CAPITALISED.lastIndex - 2;
    const candidates = CANDIDATES.get(codeOf(line, at));
    if (!candidates) continue;
    candidates.openings.lastIndex = at;
    if (!candidates.openings.test(line)) continue;
    for (const { kind, pattern } of candidates.patterns) {
      pattern.lastIndex = at;
      const match = pattern.exec(entry);
      if (match) return { kind, prefix: line.slice(0, at), text: match[0], groups: match.groups ?? {} };
    }
    tries++;
  }
  return undefined;
}
