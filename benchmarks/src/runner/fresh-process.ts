import { fork } from "node:child_process";
import { onExit } from "signal-exit";

export type Reply<Value> =
  { readonly ok: true; readonly value: Value } | { readonly ok: false; readonly reason: string };

interface ProcessOptions {
  readonly timeoutSeconds: number;
  readonly nodeFlags?: readonly string[];
}

/** Has a new process answer one request, so that no case inherits another's heap or compiled code. */
export function askFreshProcess<Value>(
  entry: string,
  request: object,
  { timeoutSeconds, nodeFlags = [] }: ProcessOptions,
): Promise<Reply<Value>> {
  return new Promise((resolve, reject) => {
    // What a user's variant prints goes to stderr, so that stdout holds only results.
    const child = fork(entry, {
      stdio: ["ignore", 2, 2, "ipc"],
      execArgv: [...nodeFlags],
      serialization: "advanced",
    });
    // A child that is busy in a loop would not notice that its parent had gone.
    const forget = onExit(() => void child.kill());
    let reply: Reply<Value> | undefined;
    const timer = setTimeout(() => {
      reply ??= { ok: false, reason: `no result within ${timeoutSeconds} s; --timeout sets the limit` };
      child.kill("SIGKILL");
    }, timeoutSeconds * 1000);
    child.on("message", (message) => {
      reply ??= message as Reply<Value>;
    });
    child.on("error", reject);
    child.on("close", (status, signal) => {
      clearTimeout(timer);
      forget();
      resolve(reply ?? { ok: false, reason: `its process ended with ${signal ?? `status ${status}`}` });
    });
    child.send(request);
  });
}

/** The other side of `askFreshProcess`. */
export function answerParent<Request, Value>(answer: (request: Request) => Promise<Value>): void {
  const finish = (reply: Reply<Value>): void => void process.send?.(reply, () => process.exit());
  process.on("disconnect", () => process.exit());
  process.once("message", (request) => {
    answer(request as Request).then(
      (value) => finish({ ok: true, value }),
      (error: unknown) =>
        finish({ ok: false, reason: error instanceof Error ? error.message : String(error) }),
    );
  });
}
