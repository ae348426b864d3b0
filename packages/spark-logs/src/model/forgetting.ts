import type { Attempt, Job, SparkLog, Stage } from "./spark-log.js";

/** The jobs that succeeded last are kept whole, since a late event or a retry may still refer to them. */
const RECENT_JOBS = 2000;
/** No rule reports on a job that took less and ran each task once. */
const BRIEF_JOB_MS = 10_000;

const NOWHERE = { seq: 0, time: Number.NaN };

/** Stands in the log's `attempts` for each attempt of a forgotten job. Their tasks stay in the table. */
export const FORGOTTEN: Attempt = {
  position: -1,
  stage: {
    id: -1,
    attempts: [],
    jobs: [],
    parents: [],
    name: undefined,
    isResult: true,
    partitions: 0,
    rdd: undefined,
  },
  number: 0,
  rows: [],
  tasks: 0,
  start: NOWHERE,
  sawSubmission: true,
  isZombie: false,
  end: { ...NOWHERE, how: "finished", reason: "" },
};

function wasUneventful({ tasks }: SparkLog, { jobs, attempts }: Stage): boolean {
  const [attempt, retry] = attempts;
  if (jobs.length > 1 || retry) return false;
  return (
    !attempt ||
    (attempt.end?.how === "finished" && attempt.rows.every((row) => tasks.outcomeOf(row) === "succeeded"))
  );
}

/** A streaming application runs jobs by the hundred thousand. Those of which there is nothing to say are only counted. */
export class Forgetting {
  private readonly recent: Job[] = [];
  private next = 0;

  constructor(private readonly log: SparkLog) {}

  succeeded(job: Job): void {
    const oldest = this.recent[this.next];
    this.recent[this.next] = job;
    this.next = (this.next + 1) % RECENT_JOBS;
    if (oldest) this.forget(oldest);
  }

  private forget({ id, start, end, stages }: Job): void {
    const { log } = this;
    if (
      !start ||
      !end ||
      end.time - start.time >= BRIEF_JOB_MS ||
      !stages.every((stage) => wasUneventful(log, stage))
    )
      return;
    log.jobs.delete(id);
    log.forgottenJobs.push(start.seq);
    for (const stage of stages) {
      log.stages.delete(stage.id);
      for (const { position } of stage.attempts) log.attempts[position] = FORGOTTEN;
    }
  }
}
