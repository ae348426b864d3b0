// A child process or a Worker that is given its work when it starts is waited for until it exits. One that is sent
// requests as it runs is a helper, which tasks may share, and which is idle between requests as a connection is.
import { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import type { EventEmitter } from "node:events";
import { Socket } from "node:net";
import { Worker } from "node:worker_threads";
import { isListenedTo } from "./connections.js";
import { ANSWER_MS, afterEachCall, idleAfter, type Leftover, PAUSE_MS } from "./leftover.js";

interface Activity {
  isReferenced: boolean;
  isHelper: boolean;
  /** The last thing that passed between the two went to the child. */
  isUnanswered: boolean;
  exchanges: number;
}

interface ThreadReport {
  readonly header: { readonly threadId: number };
  readonly libuv: readonly { type: string; is_active: boolean; is_referenced: boolean }[];
}

const running = new Map<ChildProcess | Worker, Activity>();
/** The standard streams of children, which are judged with their child and not as connections. */
export const childStreams = new WeakSet<Socket>();

function track(child: ChildProcess | Worker): void {
  const activity = { isReferenced: true, isHelper: false, isUnanswered: false, exchanges: 0 };
  running.set(child, activity);
  afterEachCall(child, "ref", () => Object.assign(activity, { isReferenced: true }));
  afterEachCall(child, "unref", () => Object.assign(activity, { isReferenced: false }));
  const exchange = (isUnanswered: boolean): void => {
    activity.isHelper ||= isUnanswered;
    activity.isUnanswered = isUnanswered;
    activity.exchanges++;
  };
  const onAnswer = (source: EventEmitter, name: string): void => {
    // A listener would change when Node reads the source. This comes first, as a listener may send the next request.
    const { emit } = source;
    source.emit = function (event, ...args) {
      if (event === name) exchange(false);
      return emit.call(this, event, ...args);
    };
  };
  onAnswer(child, "message");
  if (child instanceof Worker) {
    child.once("exit", () => running.delete(child));
    afterEachCall(child, "postMessage", () => exchange(true));
    return;
  }
  // Node's own `close` event never comes after a `disconnect`.
  const streams = child.stdio.filter((stream) => stream instanceof Socket);
  const outputs = streams.filter((stream) => stream !== child.stdin);
  let openParts = 1 + outputs.length;
  const partEnded = (): unknown => --openParts === 0 && running.delete(child);
  child.once("exit", partEnded);
  for (const output of outputs) output.once("close", partEnded);
  for (const stream of streams) childStreams.add(stream);
  if (child.stdin) afterEachCall(child.stdin, "write", () => exchange(true));
  if (child.stdout) onAnswer(child.stdout, "data");
  if (child.connected) afterEachCall(child, "send", () => exchange(true));
}

export function watchChildren(): void {
  afterEachCall(ChildProcess.prototype as ChildProcess & { spawn: unknown }, "spawn", (child) => {
    if (child.pid !== undefined) track(child);
  });
  subscribe("worker_threads", (message) => track((message as { worker: Worker }).worker));
}

/** What the job's module starts as it loads is there for the tasks to use. */
export function takeChildrenForHelpers(): void {
  for (const activity of running.values()) activity.isHelper = true;
}

function ofProcess(child: ChildProcess, activity: Activity, jobIsDone: boolean): Leftover {
  const name = `the child process ${JSON.stringify(child.spawnargs.join(" ").slice(0, 80))}`;
  const streams = child.stdio.filter((stream) => stream instanceof Socket);
  // `pipe` takes the child's `stdin` out of Node's hands, but it is still the first of `stdio`.
  const [stdin, stdout] = child.stdio as unknown as (Socket | null)[];
  const unref = (): void => {
    for (const part of [child, child.channel, ...streams]) part?.unref();
  };
  if (!activity.isReferenced) return { name, state: "idle", release: unref };

  const hasExited = child.exitCode !== null || child.signalCode !== null;
  const isUnread = streams.some(
    (stream) => stream.readableLength >= (hasExited ? 1 : stream.readableHighWaterMark),
  );
  const pauseMs = jobIsDone ? PAUSE_MS : 0;
  if (isUnread) {
    const release = (): void => {
      // A write that can never finish would keep the process alive.
      stdin?.destroy();
      unref();
    };
    return { name, state: idleAfter(pauseMs, child, activity.exchanges), release };
  }
  const takesRequests = activity.isHelper && !hasExited && (child.connected || stdin?.writable === true);
  if (!takesRequests || stdin?.writableLength) {
    return { name, state: activity.isHelper && !stdin && !jobIsDone ? "idle" : "working" };
  }
  const isAnswerRead = child.connected || (stdout && isListenedTo(stdout));
  // A helper can still print after its input has ended, but it can send no message after `disconnect`.
  const needsLongSilence = (activity.isUnanswered && isAnswerRead) || (child.connected && jobIsDone);
  const endInput = (): void => {
    stdin?.end();
    if (child.connected) child.disconnect();
  };
  const state = idleAfter(needsLongSilence ? ANSWER_MS : pauseMs, child, activity.exchanges);
  return { name, state, release: endInput };
}

/** Whether anything but its message ports keeps the thread alive. Only Node's report can see into a thread. */
function hasWorkOfItsOwn({ threadId }: Worker): boolean {
  const { workers } = process.report.getReport() as { workers: ThreadReport[] };
  const handles = workers.find(({ header }) => header.threadId === threadId)?.libuv ?? [];
  return handles.some(({ type, is_active, is_referenced }) => is_active && is_referenced && type !== "async");
}

function ofWorker(worker: Worker, activity: Activity, jobIsDone: boolean): Leftover {
  const name = "a Worker";
  if (!activity.isReferenced) return { name, state: "idle" };
  if (!activity.isHelper) return { name, state: "working" };
  const busyMs = Math.round(worker.performance.eventLoopUtilization().active / 10);
  const silenceMs = activity.isUnanswered || jobIsDone ? PAUSE_MS : 0;
  const state = idleAfter(silenceMs, worker, activity.exchanges + busyMs);
  const isAtWork = state === "idle" && silenceMs > 0 && hasWorkOfItsOwn(worker);
  return { name, state: isAtWork ? "waiting" : state, release: () => worker.unref() };
}

export const children = (jobIsDone: boolean): Leftover[] =>
  Array.from(running, ([child, activity]) =>
    child instanceof Worker ? ofWorker(child, activity, jobIsDone) : ofProcess(child, activity, jobIsDone),
  );
