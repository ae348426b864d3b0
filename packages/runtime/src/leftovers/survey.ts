import { ChildProcess } from "node:child_process";
import { syncBuiltinESMExports } from "node:module";
import { Socket } from "node:net";
import type { Transform } from "node:stream";
import timers from "node:timers";
import { Gzip } from "node:zlib";
import { children, childStreams, watchChildren } from "./children.js";
import { connections, watchConnections } from "./connections.js";
import { afterEachCall, type Leftover } from "./leftover.js";

type Interval = NodeJS.Timeout & { readonly _destroyed: boolean };

const intervals = new Set<Interval>();
const compressing = new Set<Transform>();
/** Node no longer lists a socket that has been released, though it may come back into use. */
const seenAtEnd = new Set<Socket>();

/** Call before the job's module loads. */
export function watchLeftovers(): void {
  watchConnections();
  watchChildren();
  afterEachCall(timers, "setInterval", (_, [tick], interval: Interval) => {
    // One that clears itself does end, so it is waited for like any other timer.
    if (!/\bclearInterval\b/.test(String(tick))) intervals.add(interval);
  });
  globalThis.setInterval = timers.setInterval;
  syncBuiltinESMExports();

  // Node does not list the work of its thread pool, and compression is the commonest.
  const everyCodec: Transform = Object.getPrototypeOf(Object.getPrototypeOf(Gzip.prototype));
  const transform = everyCodec._transform;
  everyCodec._transform = function (chunk, encoding, done) {
    compressing.add(this);
    transform.call(this, chunk, encoding, (error, data) => {
      compressing.delete(this);
      done(error, data);
    });
  };
}

function* timersAndRequests(): Generator<Leftover> {
  let timeouts = 0;
  for (const resource of process.getActiveResourcesInfo()) {
    if (resource === "Timeout" || resource === "Immediate") timeouts++;
    else if (/^FS|CloseReq/.test(resource) && resource.includes("Req"))
      yield { name: "a file", state: "working" };
    else if (/Req|SendWrap/.test(resource)) yield { name: "the network", state: "working" };
  }
  for (const interval of intervals) {
    if (interval._destroyed) intervals.delete(interval);
    else if (interval.hasRef()) {
      timeouts--;
      yield { name: "an interval", state: "idle", release: () => interval.unref() };
    }
  }
  if (timeouts > 0) yield { name: "a timer", state: "waiting" };
  for (const codec of compressing) {
    if (codec.destroyed) compressing.delete(codec);
    else if (codec.readableLength < codec.readableHighWaterMark) yield { name: "zlib", state: "working" };
  }
}

/** All that keeps this process alive, as far as Node shows it. */
export function survey(jobIsDone: boolean): Leftover[] {
  const handles = (process as unknown as { _getActiveHandles(): { unref?(): void }[] })._getActiveHandles();
  const found = [...timersAndRequests(), ...children(jobIsDone)];
  const sockets = jobIsDone ? seenAtEnd : new Set<Socket>();
  for (const handle of handles) {
    if (handle instanceof Socket) {
      if (!childStreams.has(handle)) sockets.add(handle);
    } else if (!(handle instanceof ChildProcess))
      found.push({ name: "a server, a watcher or a port", state: "idle", release: () => handle.unref?.() });
  }
  const open = [...sockets].filter(({ destroyed }) => !destroyed);
  return [...found, ...connections(open, jobIsDone)];
}
