import type { Link } from "./bridge.js";
import { parseReply, type RecorderProcess } from "./recorder-process.js";

type Channel = Pick<Link, "ask" | "hasDiverged">;

export const alone = (process: RecorderProcess): Channel => ({
  ask(request) {
    process.send(JSON.stringify(request));
    return parseReply(process.receive());
  },
});

/**
 * One run on two builds. Both get each request before either is waited for, so they work at the same time. Once their
 * replies differ, the rest of the run would mean nothing to the twin, and it is left behind.
 */
export function inLockstep(process: RecorderProcess, twin: RecorderProcess): Channel {
  let hasDiverged = false;
  return {
    hasDiverged: () => hasDiverged,
    ask(request) {
      const line = JSON.stringify(request);
      const wasAlike = !hasDiverged;
      // Stays set if either JVM has stopped.
      hasDiverged = true;
      process.send(line);
      if (wasAlike) twin.send(line);
      const expected = wasAlike ? twin.receive() : undefined;
      const reply = process.receive();
      hasDiverged = reply !== expected;
      return parseReply(reply);
    },
  };
}
