import { brief, oneLine } from "../../errors/text.js";
import type { LogBuilder } from "../../model/log-builder.js";
import { keepSetting } from "../../model/settings.js";
import { fields, type Handlers, text, time, whole } from "./fields.js";

const SQL = "org.apache.spark.sql.execution.ui.SparkListenerSQLExecution";
export const SQL_START = `${SQL}Start`;
const STREAM = "org.apache.spark.sql.streaming.StreamingQueryListener$Query";
const RUN_ID = /^runId = (\S+)/m;
const MAX_DESCRIPTION = 2000;

/** The events of SQL executions and of streaming queries. */
export function sqlHandlers(builder: LogBuilder): Handlers {
  const { log } = builder;
  const errorIn = (value: unknown) => (text(value) === "" ? undefined : builder.error(text(value)));
  return {
    [SQL_START]: (event) => {
      const id = whole(event.executionId);
      const description = text(event.description).slice(0, MAX_DESCRIPTION);
      const runId = RUN_ID.exec(description)?.[1];
      // A compacted log, or one cut at its start, lacks the start of the stream.
      if (runId && !log.streams.has(runId)) log.streams.set(runId, { name: brief(runId) });
      const stream = runId === undefined ? undefined : log.streams.get(runId);
      const start = builder.mark(time(event.time));
      log.queries.set(id, {
        id,
        description: stream ? "" : builder.shared(oneLine(description)),
        start,
        stream,
        end: undefined,
      });
      log.lastWorkStart = start;
      for (const [name, value] of Object.entries(fields(event.modifiedConfigs)))
        keepSetting(log, name, text(value));
    },
    [`${SQL}End`]: (event) => {
      const query = log.queries.get(whole(event.executionId));
      if (!query) return;
      const { seq, time: ended } = builder.mark(time(event.time));
      query.end = { seq, time: ended, error: errorIn(event.errorMessage) };
      if (!query.end.error) log.queries.delete(query.id);
    },
    [`${STREAM}StartedEvent`]: (event) => {
      log.streams.set(text(event.runId), { name: brief(text(event.name) || text(event.id)) });
    },
    [`${STREAM}TerminatedEvent`]: (event) => {
      const stream = log.streams.get(text(event.runId)) ?? { name: brief(text(event.id)) };
      log.streams.set(text(event.runId), stream);
      stream.end = { ...builder.mark(log.endTime), error: errorIn(event.exception) };
    },
  };
}
