import { addRule, rollBackOnChecksum } from "../rollback/index.js";

/** Spark rolls back once for each attempt, and never for attempt 0, so a second changed checksum is let through. */
export const buggy = addRule(rollBackOnChecksum);
