import { CAUSES, type CauseId, type Circumstances } from "../errors/causes.js";
import type { LoggedError } from "../errors/logged-error.js";
import { shortened } from "../errors/text.js";
import { isLocal } from "../model/settings.js";
import { isBefore, type SparkLog } from "../model/spark-log.js";
import type { RootCause } from "./findings.js";
import { quoted, sentence } from "./wording.js";

const MAX_HEADLINE_ERROR = 160;
/** Its client puts the request before the answer. */
const KUBERNETES_REQUEST = /Failure executing: \w+ at: \S+ Message: /;
const MAX_WRAPPER = 200;

export interface Explanation {
  readonly error: RootCause;
  readonly cause: string;
  readonly advice: string[];
}

/** What an error means and what to do, from its own words alone. */
export function explainError(log: SparkLog, error: LoggedError, place: "task" | "driver"): Explanation {
  const { root: message, location, wrappers, frames } = error;
  const isInTask = place === "task";
  const explained = (kind: CauseId, cause: string, advice: string[]): Explanation => ({
    error: { kind, message, location, frames },
    cause,
    advice,
  });
  const chain = [message, ...wrappers].join("\n");
  const known = CAUSES.find(({ sign }) => sign.test(chain));
  if (known) {
    const circumstances: Circumstances = {
      quote: (setting) => quoted(log, setting),
      since: (release) => !isBefore(log, release),
      side: isInTask && !isLocal(log) ? "executor" : "driver",
      isInTask,
    };
    return explained(known.id, known.says, known.advice(circumstances));
  }
  if (message.startsWith("ExecutorLostFailure"))
    return explained("executor-lost", "", [
      "Read that executor's log, and the cluster manager's, to see why it ended.",
    ]);
  // A stage's call site shows which files are the user's.
  const file = ` at ${location?.split(":")[0]}:`;
  const isOwn =
    error.isAtLocation &&
    (error.isOwnLocation || [...log.stages.values()].some(({ name }) => name?.includes(file)));
  return isOwn
    ? explained("user-code", `The ${isInTask ? "task" : "application"}'s own code threw.`, [
        `Fix that error, at ${location}.`,
      ])
    : explained("unknown", "", []);
}

/** The root, short enough for a first line, with the user's file and line. */
export function errorHeadline({ root, location }: LoggedError): string {
  const plain = root.replace(/^(?:[a-z][\w$]*\.)+(?=[A-Z][\w$]*(?::|$))/, "").replace(KUBERNETES_REQUEST, "");
  const firstSentence =
    plain.length > MAX_HEADLINE_ERROR ? /^.{40,}?\.(?= [A-Z])/.exec(plain)?.[0] : undefined;
  const text = shortened(firstSentence ?? plain, MAX_HEADLINE_ERROR);
  return sentence(location ? `${text.replace(/\.$/, "")} (${location.replace(/.*[/\\]/, "")})` : text);
}

/** The exception that carried the root, which often names the file or the operation. */
export function wrapperEvidence({ wrappers }: LoggedError): string[] {
  return wrappers.slice(-2).map((wrapper) => `Reported as: ${shortened(wrapper, MAX_WRAPPER)}`);
}
