// Plain Node ends when nothing is left to do, and never if a program leaves an interval or a connection open.
// An executor waits for the same work, but not for what would never end.
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Leftover } from "./leftover.js";
import { survey } from "./survey.js";

const LONG_WAIT_MS = 5000;
const MAX_POLL_MS = 50;
/** Enough for a log line to be written. The driver should not wait longer to hear of a failure. */
const AFTER_FAILURE_MS = 1000;

const announced = new Set<string>();

const isWorking = ({ state }: Leftover): boolean => state === "working";
const isUnfinished = ({ state }: Leftover): boolean => state !== "idle";

/** One wait for leftovers. It looks less often as it lasts, and says what it is for once it is long. */
class Wait {
  private readonly startedAt = performance.now();

  get waitedMs(): number {
    return performance.now() - this.startedAt;
  }

  /** `ref: false` leaves it to other things to keep the process alive. */
  async pause(awaited: readonly Pick<Leftover, "name">[], options: { ref?: boolean } = {}): Promise<void> {
    const { waitedMs } = this;
    const news = waitedMs < LONG_WAIT_MS ? undefined : awaited.find(({ name }) => !announced.has(name));
    if (news) {
      announced.add(news.name);
      process.emitWarning(
        `The job is waiting for ${news.name}, which a task started and did not await. ` +
          "If it is not needed, end it or call its unref().",
        { code: "STAGELAB_WAITING" },
      );
    }
    await sleep(Math.min(1 + waitedMs / 20, MAX_POLL_MS), undefined, options);
  }
}

/**
 * Waits for the leftovers that are at work, and returns whether no others are unfinished.
 * Its first turn of the event loop also lets Node notice a rejected promise that nothing awaits.
 */
export async function finishWork(hasFailed: boolean): Promise<boolean> {
  await nextTurn();
  for (const wait = new Wait(); ; ) {
    const leftovers = survey(false);
    if (!leftovers.some(isWorking)) return !leftovers.some(isUnfinished);
    if (hasFailed && wait.waitedMs > AFTER_FAILURE_MS) return false;
    await wait.pause(leftovers.filter(isWorking));
  }
}

/** Calls `onSettled` once no leftover is unfinished and `isReady` agrees. It gives up when the executor gets more tasks. */
export async function whenSettled(
  isIdle: () => boolean,
  isReady: () => boolean,
  onSettled: () => void,
): Promise<void> {
  let unfinished: Leftover[] = [];
  for (const wait = new Wait(); ; ) {
    await wait.pause(unfinished, { ref: false });
    if (!isIdle()) return;
    unfinished = survey(false).filter(isUnfinished);
    if (unfinished.length === 0 && isReady()) return onSettled();
  }
}

/** Whether Node's event loop runs out of work before the wait's next look. */
function emptiesWithinPause(wait: Wait): Promise<boolean> {
  return new Promise((resolve) => {
    // The extra turn lets other `beforeExit` listeners start more work first.
    const onEmpty = (): void => void setImmediate(resolve, true);
    process.once("beforeExit", onEmpty);
    void wait.pause([{ name: "work in Node's thread pool" }], { ref: false }).then(() => {
      process.off("beforeExit", onEmpty);
      resolve(false);
    });
  });
}

/** Lets go of what is idle, and waits until Node itself has nothing left, which covers the work that it does not list. */
export async function finishEverything(): Promise<void> {
  let wasEmpty = false;
  let unlistedWait: Wait | undefined;
  for (const wait = new Wait(); ; ) {
    const leftovers = survey(true);
    if (leftovers.some(isUnfinished)) {
      wasEmpty = false;
      unlistedWait = undefined;
      await wait.pause(leftovers.filter(isUnfinished));
    } else if (wasEmpty) return;
    else {
      for (const { release } of leftovers) release?.();
      unlistedWait ??= new Wait();
      wasEmpty = await emptiesWithinPause(unlistedWait);
    }
  }
}
