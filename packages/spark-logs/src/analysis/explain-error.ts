import { CAUSES, type Circumstances } from "../errors/causes.js";
import type { LoggedError } from "../errors/logged-error.js";
import { shortened } from "../errors/text.js";
import { isLocal } from "../model/settings.js";
import type { SparkLog } from "../model/spark-log.js";
import type { RootCause } from "./findings.js";
import { quoted, sentence } from "./wording.js";

const MAX_HEADLINE_ERROR = 160;
const MAX_WRAPPER = 200;

export interface Explanation {
  readonly error: RootCause;
  readonly cause: string;
  readonly advice: string[];
}

/** What an error means and what to do, from its own words alone. */
export function explainError(log: SparkLog, error: LoggedError, place: "task" | "driver"): Explanation {
  const { root: message, location, wrappers } = error;
  const isInTask = place === "task";
  const chain = [message, ...wrappers].join("\n");
  const known = CAUSES.find(({ sign }) => sign.test(chain));
  if (known) {
    const circumstances: Circumstances = {
      quote: (setting) => quoted(log, setting),
      isDriversHeap: !isInTask || isLocal(log),
      isInTask,
    };
    return {
      error: { kind: known.id, message, location },
      cause: known.says,
      advice: known.advice(circumstances),
    };
  }
  const retries = isInTask
    ? [`Raising ${quoted(log, "spark.task.maxFailures")} helps only if it comes and goes.`]
    : [];
  return error.isFromUserCode
    ? {
        error: { kind: "user-code", message, location },
        cause: `The ${isInTask ? "task" : "application"}'s own code threw.`,
        advice: [[`Fix that error, at ${location}.`, ...retries].join(" ")],
      }
    : {
        error: { kind: "unknown", message, location },
        cause: "The log shows nothing behind that error.",
        advice: [[`Start from its message, and its full stack trace in the log.`, ...retries].join(" ")],
      };
}

/** The root, short enough for a first line, with the user's file and line. */
export function errorHeadline({ root, location }: LoggedError): string {
  const plain = root.replace(/^(?:[a-z][\w$]*\.)+(?=[A-Z][\w$]*(?::|$))/, "");
  const firstSentence =
    plain.length > MAX_HEADLINE_ERROR ? /^.{40,}?\.(?= [A-Z])/.exec(plain)?.[0] : undefined;
  const text = shortened(firstSentence ?? plain, MAX_HEADLINE_ERROR);
  return sentence(location ? `${text.replace(/\.$/, "")} (${location.replace(/.*[/\\]/, "")})` : text);
}

/** The exception that carried the root, which often names the file or the operation. */
export function wrapperEvidence({ wrappers }: LoggedError): string[] {
  return wrappers.slice(-2).map((wrapper) => `Reported as: ${shortened(wrapper, MAX_WRAPPER)}`);
}
