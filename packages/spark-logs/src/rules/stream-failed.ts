import type { Failure } from "../analysis/findings.js";
import { streamName } from "../analysis/wording.js";
import type { SparkLog } from "../model/spark-log.js";
import { reportedError } from "./reported-error.js";

export function failedStreams(log: SparkLog): Failure[] {
  return [...log.streams.values()].flatMap((stream) => {
    const { end } = stream;
    // A stream that is still running when its application stops fails for that reason.
    if (!end?.error || (log.stop && end.seq > log.stop.seq)) return [];
    return reportedError(
      log,
      { kind: "stream-failed", what: "A streaming query failed", query: streamName(stream) },
      end,
      end.error,
    );
  });
}
