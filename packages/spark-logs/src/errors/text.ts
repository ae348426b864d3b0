const MAX_TEXT = 500;

/** At most that long. It is a copy, so that it does not keep a whole stack trace in memory. */
export function shortened(text: string, most = MAX_TEXT): string {
  return Buffer.from(text.length > most ? `${text.slice(0, most).trimEnd()}…` : text).toString();
}

/** The first line that is not blank. */
export function brief(text: string): string {
  return shortened((/\S.*/.exec(text.slice(0, 2 * MAX_TEXT))?.[0] ?? "").trim());
}

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

const TELLING_DETAIL =
  /OOMKilled|Evicted|termination reason|brief reason|ephemeral.storage|low on resource|(?:exceeding|beyond) .*memory|Exit code is|OutOfMemory/;

/** YARN puts these before the cause, which a short line would then lack. */
const CONTAINER_DETAIL = /:? \[?(?:pid=\d+,containerID=)?container_\w+\]?|\[\d{4}-\d\d-\d\d [\d:.]+\]/g;

/** Why an executor went. Kubernetes and YARN bury that in a report of many lines. */
export function lossReason(text: string): string {
  const [first = "", ...rest] = text.trim().split("\n");
  const whole = oneLine([first, ...rest.filter((line) => TELLING_DETAIL.test(line))].join(" "));
  return shortened(whole.replace(CONTAINER_DETAIL, ""));
}
