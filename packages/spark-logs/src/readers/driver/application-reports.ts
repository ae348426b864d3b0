import { isExceptionLine } from "../../errors/logged-error.js";
import { brief } from "../../errors/text.js";
import { repeated } from "../../model/application.js";
import type { LogBuilder } from "../../model/log-builder.js";
import { keepSetting } from "../../model/settings.js";
import type { Entry } from "./entries.js";
import type { Message } from "./messages.js";

const LEVEL = /\b(?:(INFO)|(WARN)|ERROR|FATAL)\b/;
const APPLICATION_ID = /\b(?:app-\d{14}-\d+|local-\d{13}|application_\d+_\d+|spark-[\da-f]{32})/;
const MAX_DRIVER_ERRORS = 20;

/** What a driver log says of the application as a whole: its name, its settings, its streams and its end. */
export class ApplicationReports {
  constructor(private readonly builder: LogBuilder) {}

  countLevel({ text }: Entry): void {
    const { driver } = this.builder.log;
    const level = LEVEL.exec(text);
    if (!level || level.index > 200) return;
    if (level[1]) driver.hasInfoLines = true;
    else {
      driver.warnings++;
      const [first = "", second = ""] = text.slice(level.index).split("\n", 2);
      const hasTrace = isExceptionLine(second);
      const line = brief(hasTrace ? `${first} ${second}` : first);
      driver[level[2] ? "lastWarning" : "lastErrorLine"] = line;
      driver.firstWarning ??= line;
      const { lastTrace } = driver;
      const count = lastTrace?.text.startsWith(second) ? lastTrace.count + 1 : 1;
      if (hasTrace) driver.lastTrace = { text: text.slice(text.indexOf("\n") + 1), count };
    }
  }

  /** `time` is that of the last line before it, if the exception was printed without one. */
  exception(time: number, text: string, isUncaught: boolean): void {
    const { builder } = this;
    const { errors } = builder.log.driver;
    if (errors.push({ ...builder.mark(time), error: builder.error(text), isUncaught }) > MAX_DRIVER_ERRORS)
      errors.shift();
  }

  /** Returns whether the message was one of these. */
  read({ kind, groups, text }: Message, time: number): boolean {
    const { builder } = this;
    const { log } = builder;
    const { driver } = log;
    const { reason = "", runId = "" } = groups;
    switch (kind) {
      case "version":
        log.sparkVersion ??= brief(groups.version as string);
        builder.began();
        break;
      case "submitted":
        log.name ??= brief(groups.name as string);
        break;
      case "identified": {
        const id = APPLICATION_ID.exec(text)?.[0];
        log.id ??= id && brief(id);
        break;
      }
      case "configuration":
        for (const [, name = "", value = ""] of text.matchAll(/^(spark\.[\w.]+)=(.*)/gm))
          keepSetting(log, name, value);
        break;
      case "defaultProfile":
        for (const [, name, amount] of text.matchAll(/name: (memory|memoryOverhead), amount: (\d+)/g)) {
          if (!log.settings.has(`spark.executor.${name}`))
            keepSetting(log, `spark.executor.${name}`, `${amount}m`);
        }
        for (const [, name, amount] of text.matchAll(/(?<=task resources:.*)name: (\w+), amount: ([\d.]+)/g))
          keepSetting(
            log,
            name === "cpus" ? "spark.task.cpus" : `spark.task.resource.${name}.amount`,
            amount as string,
          );
        break;
      case "applicationAttempt":
        log.attempt ??= Number(groups.attempt);
        break;
      case "outputRevived":
        driver.hasRevivedOutput = true;
        break;
      case "starved":
        driver.starvation = repeated(driver.starvation, brief(text), builder.now(time));
        break;
      case "allocationFailed":
        driver.failedAllocations = repeated(driver.failedAllocations, brief(text), builder.now(time));
        break;
      case "barrierCheck":
        driver.barrierChecks = repeated(driver.barrierChecks, brief(text), builder.mark(time));
        break;
      case "streamStarted":
        log.streams.set(brief(runId), { name: brief(groups.name || (groups.id as string)) });
        break;
      case "streamEnded": {
        const error = groups.reason === undefined ? undefined : builder.error(reason);
        log.streams.set(brief(runId), {
          name: brief(groups.name || (groups.id as string)),
          end: { ...builder.mark(time), error },
        });
        break;
      }
      case "fatal":
        this.exception(time, reason.trim() || text, true);
        break;
      case "finalStatus":
        driver.finalStatus ??= brief(groups.status as string);
        if (groups.status === "FAILED" && driver.errors.length === 0)
          this.exception(time, reason || text, true);
        break;
      case "eventsDropped":
        log.notes.add("The driver dropped events from its event log. This log is not affected.");
        break;
      case "shutdownHook":
        builder.stopped(time, "shutdown-hook");
        break;
      case "stopped":
        // An excerpt may lack the hook's line.
        builder.stopped(time, log.hasBeginning ? "application" : undefined, Number(groups.exitCode));
        break;
      default:
        return false;
    }
    return true;
  }
}
