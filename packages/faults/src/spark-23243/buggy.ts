import { rollBackBy } from "../rollback/index.js";

/** Spark takes every task to give the same output on each run, so it computes again only what is missing. */
export const buggy = rollBackBy([]);
