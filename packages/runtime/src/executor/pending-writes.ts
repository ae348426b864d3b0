// Node would wait for everything that a task leaves behind, even an interval or an idle connection. This tells
// the writes, which must finish, from those.
import { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { Socket } from "node:net";
import type { Readable, Transform, TransformCallback } from "node:stream";
import { Gzip } from "node:zlib";

const FILE_REQUEST = /^(FSReq|CloseReq)/;
const POLL_MS = 1;

const unsentFetches = new Set<unknown>();
const compressing = new Set<Transform>();

/** Node lists neither a `fetch` that has yet to connect, nor compression in its thread pool. */
export function watchUnlistedWrites(): void {
  const requestOf = (message: unknown): unknown => (message as { request: unknown }).request;
  subscribe("undici:request:create", (message) => unsentFetches.add(requestOf(message)));
  for (const end of ["bodySent", "headers", "error"])
    subscribe(`undici:request:${end}`, (message) => unsentFetches.delete(requestOf(message)));

  const everyCodec: Transform = Object.getPrototypeOf(Object.getPrototypeOf(Gzip.prototype));
  const transform = everyCodec._transform;
  everyCodec._transform = function (chunk: unknown, encoding: BufferEncoding, done: TransformCallback) {
    compressing.add(this);
    transform.call(this, chunk, encoding, (error, data) => {
      compressing.delete(this);
      done(error, data);
    });
  };
}

const isBackedUp = (output: Readable): boolean => output.readableLength >= output.readableHighWaterMark;

/** A task has stopped reading its output, as it does a pipe that it leaves open. */
const isAbandoned = ({ stdout }: ChildProcess): boolean =>
  stdout !== null && (stdout.readableFlowing === false || isBackedUp(stdout));

/** It was given all its input, and has yet to exit. */
const isDigesting = ({ stdin }: ChildProcess): boolean =>
  stdin instanceof Socket && stdin.writableEnded && stdin.bytesWritten > 0;

/** It leads to an abandoned child, which will never read the rest. */
function isStuck(socket: Socket, children: readonly ChildProcess[]): boolean {
  const reader = children.find((child) => child.stdin === socket);
  if (reader) return isAbandoned(reader);
  const isOwnOutput = socket === process.stdout || socket === process.stderr;
  // `pipe` takes its child's stdin out of Node's hands, so the two cannot be matched.
  const mayBeStdin = !isOwnOutput && !socket.connecting && socket.remoteAddress === undefined;
  return mayBeStdin && children.some((child) => child.stdin === null && isAbandoned(child));
}

function isWriting(): boolean {
  if (unsentFetches.size > 0 || process.getActiveResourcesInfo().some((name) => FILE_REQUEST.test(name)))
    return true;
  for (const codec of compressing) {
    if (codec.destroyed) compressing.delete(codec);
    else if (!isBackedUp(codec)) return true;
  }
  const handles = (process as unknown as { _getActiveHandles(): unknown[] })._getActiveHandles();
  const children = handles.filter((handle) => handle instanceof ChildProcess);
  if (children.some((child) => isDigesting(child) && !isAbandoned(child))) return true;
  return handles.some(
    (handle) => handle instanceof Socket && handle.writableLength > 0 && !isStuck(handle, children),
  );
}

/** Its first turn of the event loop also lets Node notice a rejected promise that nothing awaits. */
export async function writesUnderWay(): Promise<void> {
  await new Promise((resolve) => setImmediate(resolve));
  while (isWriting()) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
