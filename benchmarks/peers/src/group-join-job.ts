import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { defineJob, mapStage, resultStage } from "@stagelab/runtime";

export interface Order {
  readonly id: number;
  readonly customer: string;
  readonly product: string;
  readonly cents: number;
}

export interface Customer {
  readonly id: string;
  readonly name: string;
  readonly country: string;
}

/** Files of JSON lines. */
export interface Tables {
  readonly orders: readonly string[];
  readonly customers: readonly string[];
}

/** A customer's name and country, the number of their orders, and the product and price of the median one. */
export type Summary = [string, string, number, string, number];

const REDUCERS = 16;

function* keyedRows<Row>(files: readonly string[], keyOf: (row: Row) => string): Generator<[string, Row]> {
  for (const file of files) {
    for (const line of readFileSync(file, "utf8").split("\n")) {
      if (line === "") continue;
      const row: Row = JSON.parse(line);
      yield [keyOf(row), row];
    }
  }
}

const ordersIn = (files: readonly string[]) => keyedRows<Order>(files, (order) => order.customer);
const customersIn = (files: readonly string[]) => keyedRows<Customer>(files, (customer) => customer.id);

function groupAndJoin(orders: Iterable<[string, Order]>, customers: Iterable<[string, Customer]>): Summary[] {
  const groups = new Map<string, Order[]>();
  for (const [customer, order] of orders) {
    const group = groups.get(customer);
    if (group) group.push(order);
    else groups.set(customer, [order]);
  }
  const summaries: Summary[] = [];
  for (const [id, { name, country }] of customers) {
    const group = groups.get(id)?.sort((a, b) => a.cents - b.cents || a.id - b.id);
    const median = group?.[group.length >> 1];
    if (median) summaries.push([name, country, group.length, median.product, median.cents]);
  }
  return summaries;
}

export const inOneProcess = ({ orders, customers }: Tables): Summary[] =>
  groupAndJoin(ordersIn(orders), customersIn(customers));

export const job = defineJob(createRequire(import.meta.url).resolve("#group-join-job"), (tables: Tables) => {
  const orders = mapStage({
    name: "orders",
    partitions: tables.orders.length,
    run: ({ partition }) => ordersIn(tables.orders.slice(partition, partition + 1)),
  });
  const customers = mapStage({
    name: "customers",
    partitions: tables.customers.length,
    run: ({ partition }) => customersIn(tables.customers.slice(partition, partition + 1)),
  });
  return resultStage({
    name: "join",
    partitions: REDUCERS,
    inputs: { orders, customers },
    run: ({ inputs }) => groupAndJoin(inputs.orders, inputs.customers),
  });
});
