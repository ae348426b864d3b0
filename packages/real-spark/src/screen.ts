import { isBefore, RELEASES, type Release } from "@stagelab/faults";
import { SchedulerLoops, type Screen, type Setup, type TaskRun } from "@stagelab/simulator";
import { variants } from "@stagelab/variants";
import { BridgeRequests } from "./bridge-requests.js";
import { parseReply, type RecorderProcess } from "./recorder-process.js";

/** Enough to keep both JVMs busy, and so few that their replies cannot fill a pipe. */
const RUNS_IN_FLIGHT = 8;

/** The model of the release itself, or else of the next line that has one. A patch release changes little. */
function modelFor(version: string): Screen["model"] {
  const lineOf = (release: string): string => release.split(".", 2).join(".");
  const notOlder = RELEASES.filter((release) => !isBefore(lineOf(release), lineOf(version)));
  const nearest =
    notOlder.findLast((release) => !isBefore(version, release)) ?? notOlder[0] ?? RELEASES.at(-1);
  return variants[`spark-${nearest as Release}`];
}

/** Plays the model's runs on two JVMs at once. Each answers with a hash of what Spark did at each event. */
export class TwinScreen implements Screen {
  readonly model: Screen["model"];
  /** For each run in flight, and each of its requests: how many events of the model's it took to get there. */
  private readonly inFlight: number[][] = [];
  private found: (number | undefined)[] = [];

  constructor(
    private readonly subject: RecorderProcess,
    private readonly other: RecorderProcess,
    version: string,
  ) {
    this.model = modelFor(version);
  }

  watch(setup: Setup): ReturnType<Screen["watch"]> {
    const requests = new BridgeRequests();
    const start = requests.setup(setup);
    const [blind, eventCounts]: [object[], number[]] = [[], []];
    let events = 0;
    return {
      event(event, { runs, timers }) {
        events++;
        const request = requests.of(event, {
          // Spark numbers its tasks in order of launch.
          idOf: (task) => (runs.of(task) as TaskRun).serial,
          purposeOf: (timer) => timers.find((each) => each.timer === timer)?.purpose,
        });
        if (!request) return;
        blind.push(request);
        eventCounts.push(events);
      },
      send: () => this.send(JSON.stringify({ setup: start, blind }), eventCounts),
    };
  }

  differences(): (number | undefined)[] {
    while (this.inFlight.length > 0) this.receive();
    const { found } = this;
    this.found = [];
    return found;
  }

  private send(request: string, eventCounts: number[]): void {
    if (this.inFlight.length === RUNS_IN_FLIGHT) this.receive();
    for (const process of [this.subject, this.other]) process.send(request);
    this.inFlight.push(eventCounts);
  }

  private receive(): void {
    const eventCounts = this.inFlight.shift() as number[];
    const expected = this.other.receive();
    let reply: string;
    try {
      reply = this.subject.receive();
    } catch (error) {
      if (!(error instanceof SchedulerLoops)) throw error;
      // Playing this run again will report the loop.
      this.found.push(eventCounts.at(-1));
      return;
    }
    const hashesIn = (line: string): number[] => parseReply<{ hashes: number[] }>(line).hashes;
    const [mine, theirs] = [hashesIn(reply), hashesIn(expected)];
    this.found.push(eventCounts.find((_, index) => mine[index] !== theirs[index]));
  }
}
