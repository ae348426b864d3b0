import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runJob } from "@stagelab/runtime";
import type { Comparison } from "./comparison.js";
import { type Customer, inOneProcess, job, type Order, type Summary, type Tables } from "./group-join-job.js";

const ORDERS_A_CUSTOMER = 10;
const COUNTRIES = ["Brazil", "Canada", "France", "India", "Japan", "Kenya", "Norway"];

interface Data {
  readonly tables: Tables;
  /** The sum over customers of the count of their orders times the length of their name. */
  readonly digest: number;
}

const written = new Map<number, Data>();

function writeData(orders: number): Data {
  const folder = mkdtempSync(join(tmpdir(), "stagelab-tables-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const writeTable = (
    name: string,
    rows: number,
    files: number,
    rowAt: (index: number) => object,
  ): string[] =>
    Array.from({ length: files }, (_, file) => {
      const path = join(folder, `${name}-${file}.jsonl`);
      const lines: string[] = [];
      for (let index = file; index < rows; index += files) lines.push(JSON.stringify(rowAt(index)));
      writeFileSync(path, `${lines.join("\n")}\n`);
      return path;
    });
  let state = 1;
  const below = (limit: number): number => {
    state = (state * 48_271) % 0x7fffffff;
    return state % limit;
  };
  const customers = orders / ORDERS_A_CUSTOMER;
  const nameOf = (customer: number): string => `Customer ${customer}`;
  let digest = 0;
  const tables = {
    orders: writeTable("orders", orders, 8, (id): Order => {
      const customer = below(customers);
      digest += nameOf(customer).length;
      return { id, customer: `c${customer}`, product: `sku-${below(5000)}`, cents: below(100_000) };
    }),
    customers: writeTable("customers", customers, 2, (id): Customer => {
      return { id: `c${id}`, name: nameOf(id), country: COUNTRIES[below(COUNTRIES.length)] as string };
    }),
  };
  return { tables, digest };
}

async function timed(
  orders: number,
  run: (tables: Tables) => Summary[] | Promise<Summary[]>,
): Promise<number> {
  const data = written.get(orders) ?? writeData(orders);
  written.set(orders, data);
  // The last run's rows are not this one's to collect.
  globalThis.gc?.();
  const startedAt = performance.now();
  const summaries = await run(data.tables);
  const ms = performance.now() - startedAt;
  assert.equal(
    summaries.reduce((sum, [name, , count]) => sum + name.length * count, 0),
    data.digest,
  );
  return ms;
}

export const groupJoinComparison: Comparison = {
  name: "group-join",
  summary: "orders grouped by customer and joined",
  unit: "ms",
  size: 2_000_000,
  smallSize: 20_000,
  contenders: [
    {
      name: "stagelab",
      run: (orders) => timed(orders, async (params) => (await runJob(job, { params, executors: 2 })).flat()),
    },
    { name: "one Node process", versus: "stagelab", run: (orders) => timed(orders, inOneProcess) },
  ],
  notes: [
    "Both run the same functions on the same files of JSON lines. stagelab shuffles whole rows between 2 executors, " +
      "whose start-up is included. The one process is already warm.",
  ],
};
