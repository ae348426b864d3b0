import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../src/index.js";
import { drive, NOTHING, names } from "./drive.js";

const stage = (id, partitions, ...parents) => ({ id, partitions, parents });

test.each([
  ["a cycle", [stage(0, 1, 1), stage(1, 1, 0), stage(2, 1, 1)], "its stages form a cycle: 1 needs 0 needs 1"],
  ["a stage that needs itself", [stage(0, 1, 0)], "its stages form a cycle: 0 needs 0"],
  ["an unknown parent", [stage(0, 1, 7)], "stage 0 has an unknown parent, 7"],
  ["a negative count", [stage(0, -1)], "stage 0 has -1 partitions"],
  ["a fractional count", [stage(0, 1.5)], "stage 0 has 1.5 partitions"],
  ["a count past the limit", [stage(0, 1e11)], "from 0 to 100000000"],
  ["a repeated id", [stage(0, 1), stage(0, 1)], "stage 0 is listed twice"],
  ["no stages", [], "job 0 has no stages"],
])("refuses %s, and stays usable", (_, stages, message) => {
  const { scheduler, submit, finish, outcomes } = drive();
  expect(() => submit(0, ...stages)).toThrow(InputError);
  expect(() => submit(0, ...stages)).toThrow(message);
  expect(scheduler.retained()).toEqual(NOTHING);
  submit(0, stage(0, 1));
  finish();
  expect(outcomes.get(0)).toEqual({ kind: "succeeded" });
});

test("in any graph, each needed task runs once, after its parents, and nothing is kept", () => {
  const graphs = fc.array(fc.tuple(fc.nat(4), fc.array(fc.nat(), { maxLength: 3 })), {
    minLength: 1,
    maxLength: 9,
  });
  const property = fc.property(graphs, (shapes) => {
    const stages = shapes.map(([partitions, picks], id) =>
      stage(id, partitions + 1, ...(id > 0 ? picks.map((pick) => pick % id) : [])),
    );
    const needed = new Set(stages.slice(-1));
    for (const { parents } of needed) for (const parent of parents) needed.add(stages[parent]);
    const { scheduler, submit, finish, outcomes } = drive();
    submit(0, ...stages);
    const order = finish().map((task) => task.stage);

    for (const each of stages) {
      expect(order.filter((id) => id === each.id).length).toBe(needed.has(each) ? each.partitions : 0);
      if (!needed.has(each)) continue;
      for (const parent of each.parents)
        expect(order.lastIndexOf(parent)).toBeLessThan(order.indexOf(each.id));
    }
    expect(outcomes.get(0)).toEqual({ kind: "succeeded" });
    expect(scheduler.retained()).toEqual(NOTHING);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("an empty result stage ends at once, and an empty parent is no obstacle", () => {
  const { submit, finish, outcomes } = drive();
  submit(0, stage(0, 3), stage(1, 0, 0));
  expect(outcomes.get(0)).toEqual({ kind: "succeeded" });
  submit(1, stage(2, 0), stage(3, 1, 2));
  expect(names(finish())).toEqual(["3.0:0"]);
});

test("a chain deeper than the call stack runs", () => {
  const { send, finish, outcomes } = drive();
  const stages = Array.from({ length: 20_000 }, (_, id) => (id === 0 ? stage(0, 1) : stage(id, 1, id - 1)));
  send({ type: "jobSubmitted", job: { id: 0, stages } });
  expect(finish().length).toBe(20_000);
  expect(outcomes.get(0)).toEqual({ kind: "succeeded" });
});
