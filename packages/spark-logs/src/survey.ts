import type { Analysis } from "./analysis/analyse.js";
import { type Verdict, WORST_FIRST } from "./analysis/findings.js";

export interface Application {
  readonly name: string | null;
  readonly id: string | null;
  readonly file: string;
  readonly verdict: Verdict;
  readonly summary: string;
  /** The jobs that succeeded, and whose output needs checking. */
  readonly suspectJobs: readonly number[];
  /** The first job that used two runs of a stage, where only the driver's log can tell whether they differed. */
  readonly doubtfulJobs: readonly number[];
}

const applicationOf = ({ log, verdict, summary, found, doubtfulJobs }: Analysis): Application => ({
  name: log.name ?? null,
  id: log.id ?? null,
  file: log.file,
  verdict,
  summary,
  suspectJobs: found.flatMap(({ finding }) => (finding.kind === "mixed-runs" ? (finding.job ?? []) : [])),
  doubtfulJobs,
});

const rankOf = ({ verdict }: { verdict: Verdict }): number => WORST_FIRST.indexOf(verdict);

interface Entry {
  readonly application: Application;
  /** When its log ends, or infinity if that goes on to the application's end. */
  readonly reach: number;
  analysis?: Analysis | undefined;
}

/** The applications in the input. Of those that ended only the worst is kept whole, so that a large folder takes little memory. */
export class Survey {
  private readonly entries = new Map<unknown, Entry>();
  private worstEnded: Entry | undefined;

  add(analysis: Analysis): void {
    const { id, attempt = 1, stop, endTime } = analysis.log;
    const key = id === undefined ? Symbol() : `${id} ${attempt}`;
    const entry: Entry = { application: applicationOf(analysis), reach: stop ? Infinity : endTime, analysis };
    // A log may lie beside an earlier copy of itself.
    const known = this.entries.get(key);
    if (
      known &&
      (known.reach === entry.reach ? rankOf(known.application) < rankOf(analysis) : known.reach > entry.reach)
    )
      return;
    this.entries.set(key, entry);
    if (!stop) return;
    const worst = this.worstEnded;
    if (worst && rankOf(worst.application) < rankOf(analysis)) entry.analysis = undefined;
    else {
      if (worst) worst.analysis = undefined;
      this.worstEnded = entry;
    }
  }

  /** `analysis` is of the last of those that fared worst, and `position` counts from 1. */
  result(): { applications: Application[]; analysis: Analysis; position: number } {
    const entries = [...this.entries.values()];
    const worst = entries
      .filter(({ analysis }) => analysis)
      .reduce((a, b) => (rankOf(b.application) <= rankOf(a.application) ? b : a));
    return {
      applications: entries.map(({ application }) => application),
      analysis: worst.analysis as Analysis,
      position: entries.indexOf(worst) + 1,
    };
  }
}
