import { subscribe } from "node:diagnostics_channel";
import { Socket } from "node:net";
import { ANSWER_MS, afterEachCall, idleAfter, type Leftover, PAUSE_MS } from "./leftover.js";

interface FetchRequest {
  readonly origin: string;
  readonly upgrade: string | null;
}

type HttpSocket = Socket & { readonly _httpMessage?: { readonly res?: { readonly complete: boolean } } };

/** How much each socket had read when it was last written to. If it has read no more, it has had no answer. */
const readAtLastWrite = new WeakMap<Socket, number>();
/** Each `fetch` that has not ended, and its socket once it has one. */
const fetches = new Map<FetchRequest, Socket | undefined>();

export function watchConnections(): void {
  afterEachCall(Socket.prototype, "write", (socket) => readAtLastWrite.set(socket, socket.bytesRead));
  const on = (event: string, listener: (request: FetchRequest, socket?: Socket) => unknown): void =>
    subscribe(`undici:${event}`, (message) => {
      const { request, socket } = message as { request: FetchRequest; socket?: Socket };
      // A WebSocket is a connection like any other, with no end of a response to wait for.
      if (!request.upgrade) listener(request, socket);
    });
  for (const start of ["request:create", "client:sendHeaders"])
    on(start, (request, socket) => fetches.set(request, socket));
  for (const end of ["request:trailers", "request:error"]) on(end, (request) => fetches.delete(request));
}

export const isListenedTo = (socket: Socket): boolean =>
  socket.listenerCount("data") + socket.listenerCount("readable") > 0;

function stateOf(socket: HttpSocket, isFetch: boolean, jobIsDone: boolean): Leftover["state"] {
  if (socket.connecting || socket.writableLength > 0) return "working";
  const isRequest = isFetch || (socket._httpMessage && !socket._httpMessage.res?.complete);
  // Data that lies unread is waiting for its reader. If that reader is at work, it holds the job itself.
  const isRead =
    socket.readableLength === 0 && !(socket.isPaused() && socket.listenerCount("readable") === 0);
  if (isRead && (isRequest || socket.writableEnded)) return "waiting";
  const isUnanswered = isListenedTo(socket) && socket.bytesRead === (readAtLastWrite.get(socket) ?? 0);
  const mayGoOn = jobIsDone && (isListenedTo(socket) || socket.bytesRead > 0);
  const silenceMs = isUnanswered ? ANSWER_MS : mayGoOn ? PAUSE_MS : 0;
  return idleAfter(silenceMs, socket, socket.bytesRead + socket.bytesWritten);
}

export function connections(sockets: readonly Socket[], jobIsDone: boolean): Leftover[] {
  const found: Leftover[] = [];
  for (const [request, socket] of fetches) {
    if (!socket) found.push({ name: `a request to ${request.origin}`, state: "working" });
    else if (socket.destroyed) fetches.delete(request);
  }
  const fetching = new Set(fetches.values());
  for (const socket of sockets) {
    const { remoteAddress, remotePort } = socket;
    found.push({
      name: remoteAddress ? `a connection to ${remoteAddress}:${remotePort}` : "a socket or a pipe",
      state: stateOf(socket, fetching.has(socket), jobIsDone),
      release: () => socket.unref(),
    });
  }
  return found;
}
