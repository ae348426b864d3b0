import type { Job, SparkLog, Stage } from "./spark-log.js";

/** One set of map outputs. Each job that needs it reaches it through a stage of its own. */
export interface Shuffle {
  readonly stages: Stage[];
  readonly parents: Set<Shuffle>;
}

/** A driver log names few parents. A stage with no known child feeds the next one that waited for it. */
export function guessChild(stage: Stage, later: readonly Stage[]): Stage | undefined {
  const finished = stage.attempts.find(({ end }) => end?.how === "finished")?.end?.seq;
  const waited = ({ attempts }: Stage): boolean =>
    attempts[0] === undefined || (finished !== undefined && attempts[0].start.seq > finished);
  return later.find(waited) ?? later.at(-1);
}

function* edgesOf({ stages }: Job): Generator<[parent: Stage, child: Stage]> {
  const withChild = new Set(stages.flatMap(({ parents }) => parents));
  const ordered = stages.toSorted((a, b) => a.id - b.id);
  for (const [position, stage] of ordered.entries()) {
    for (const parent of stage.parents) yield [parent, stage];
    const child = withChild.has(stage) ? undefined : guessChild(stage, ordered.slice(position + 1));
    if (child) yield [stage, child];
  }
}

/** The shuffle of each stage. A result stage has one that nothing reads. */
export function shufflesOf(log: SparkLog): Map<Stage, Shuffle> {
  const losses = log.executors.flatMap(({ removal }) => removal?.seq ?? []);
  /** One RDD can be shuffled in two ways. Then it runs twice in one job, or again in full though nothing was lost. */
  function continues({ jobs, attempts: [own] }: Stage, earlier: Stage): boolean {
    const [first] = earlier.attempts;
    if (!first || jobs.some((job) => earlier.jobs.includes(job))) return false;
    if (!own || own.tasks < first.tasks) return true;
    return losses.some((seq) => seq > first.start.seq && seq < own.start.seq);
  }
  const shuffles = new Map<Stage, Shuffle>();
  const byRdd = new Map<number | undefined, Shuffle>();
  for (const stage of [...log.stages.values()].sort((a, b) => a.id - b.id)) {
    const known = stage.isResult ? undefined : byRdd.get(stage.rdd);
    const shuffle: Shuffle =
      known && continues(stage, known.stages[0] as Stage) ? known : { stages: [], parents: new Set() };
    shuffle.stages.push(stage);
    shuffles.set(stage, shuffle);
    if (stage.rdd !== undefined && !stage.isResult && stage.attempts.length > 0)
      byRdd.set(stage.rdd, shuffle);
  }
  for (const job of log.jobs.values()) {
    for (const [parent, child] of edgesOf(job)) {
      const [read, reader] = [shuffles.get(parent), shuffles.get(child)];
      if (read && read !== reader) reader?.parents.add(read);
    }
  }
  return shuffles;
}
