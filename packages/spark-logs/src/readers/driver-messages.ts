const TASK = String.raw`(?<index>\d{1,7})\.(?<copy>\d+) in stage (?<stage>\d+)\.(?<attempt>\d+)`;
const STAGE = String.raw`(?<kind>ShuffleMap|Result)Stage (?<stage>\d{1,9})\b`;
const RDD = String.raw`(?: \(.{0,200}?\[(?<rdd>\d+)\] at )?`;
const PLACE = String.raw`(?<host>[^\s,()]+)(?:,? ?executor (?<executor>[^\s,():]+))?`;

/**
 * What the scheduler logs, from Spark 1.6 to 4.x: each message's fixed opening, then a pattern for the rest.
 * Messages are found by their words alone, since the layout and the logger's name differ between sites.
 */
const MESSAGES = {
  version: ["Running Spark version ", String.raw`(?<version>\d\S*)`],
  registered: [
    "Registered executor",
    String.raw`.*?(?:\((?<host>[^()\s]+):\d+\))? with ID (?<executor>[^\s,]+)(?:, +ResourceProfileId (?<profile>\d+))?`,
  ],
  localExecutor: ["Starting executor ID driver on host ", String.raw`(?<host>\S+)`],
  executorLost: ["Lost executor ", String.raw`(?<executor>\S+) on \S+?: (?<reason>.*)`],
  executorRetired: [
    "Executor ",
    String.raw`(?<executor>\S+) on \S+ (?<reason>killed by driver|is decommissioned)`,
  ],
  executorFailed: ["Executor lost: ", String.raw`(?<executor>\S+) \(epoch`],
  filesLost: ["Shuffle files lost for executor: ", String.raw`(?<executor>\S+)`],
  hostFilesLost: [
    "Shuffle files lost for ",
    String.raw`(?:host:|(?<worker>worker) \S+ on host) (?<host>\S+)`,
  ],
  excluded: ["(?:Blacklisting|Excluding) (?:executor|node)", ""],
  jobStarted: ["Got (?:map stage )?job ", String.raw`(?<job>\d+) \(`],
  finalStage: ["Final stage: ", STAGE],
  finalParents: ["Parents of final stage: ", "(?<parents>.*)"],
  missingParents: ["Missing parents found for ", `${STAGE}: (?<parents>.*)`],
  submitting: ["Submitting ", STAGE + RDD],
  submittingTasks: [
    "Submitting ",
    String.raw`(?<tasks>\d{1,7}) missing tasks from ${STAGE}${RDD}(?:.*for partitions \w+\((?<first>[\d, ]*)\))?`,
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
  bogus: ["Ignoring possibly bogus ShuffleMapTask", String.raw`\((?<stage>\d+), (?<partition>\d{1,7})\)`],
  fetchFailure: [
    "Marking ",
    String.raw`${STAGE} .* as failed due to a fetch failure from ShuffleMapStage (?<parent>\d+)`,
  ],
  stageEnded: [
    String.raw`(?=(?:ShuffleMap|Result)Stage \d)`,
    String.raw`${STAGE} \((?<name>.*?)\) (?:finished in |failed in \S+ \w+ due to (?<reason>.*))`,
  ],
  resubmitting: ["Resubmitting ", String.raw`(?:failed stages|\w+Stage \d)`],
  cancelling: ["Cancell?ing stage ", String.raw`(?<stage>\d+)`],
  askedToCancel: ["Asked to cancel job ", String.raw`(?<job>\d+)`],
  jobEnded: ["Job ", String.raw`(?<job>\d+) (?<result>finished|failed): .*, took `],
  aborted: ["Job aborted due to stage failure: ", ".*"],
  eventsDropped: ["Dropping event from queue eventLog", ""],
  stopped: [
    "(?:Invoking stop\\(\\) from shutdown hook|SparkContext is stopping|Shutting down all executors|Successfully stopped SparkContext)",
    "",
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

const PATTERNS = Object.entries(MESSAGES).map(([kind, [opening, rest]]) => ({
  kind: kind as MessageKind,
  pattern: new RegExp(opening + rest, "y"),
}));
// The commonest messages are tried first.
PATTERNS.sort((a, b) => Number(b.kind.startsWith("task")) - Number(a.kind.startsWith("task")));

const OPENINGS = new RegExp(
  `\\b(?:${[...new Set(Object.values(MESSAGES).map(([opening]) => opening))].join("|")})`,
  "g",
);
const MAX_FALSE_OPENINGS = 8;

/** The first message in the line. One that quotes another, as an abort does, comes before what it quotes. */
export function findMessage(line: string): Message | undefined {
  OPENINGS.lastIndex = 0;
  for (let tries = 0; tries < MAX_FALSE_OPENINGS; tries++) {
    const at = OPENINGS.exec(line)?.index;
    if (at === undefined) break;
    for (const { kind, pattern } of PATTERNS) {
      pattern.lastIndex = at;
      const match = pattern.exec(line);
      if (match) return { kind, prefix: line.slice(0, at), text: match[0], groups: match.groups ?? {} };
    }
    OPENINGS.lastIndex = at + 1;
  }
  return undefined;
}
