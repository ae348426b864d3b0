import { expect, test } from "vitest";
import { compare as compareWithPlayback } from "../src/compare.js";

const compare = (spark, result, violation) => compareWithPlayback(spark, { result, violation });
const run = (steps, rest = {}) => ({
  name: "example",
  spark: "2.4.1",
  start: { submitted: ["0.0:0-2"] },
  steps,
  drain: {},
  outcome: { kind: "succeeded" },
  ...rest,
});

test("reports the first step at which the behaviour parts, counted from 1", () => {
  const spark = run([{}, { launched: ["0.0:0"] }, { launched: ["0.0:1"] }]);
  const model = run([{}, { launched: ["0.0:2"] }, {}]);
  expect(compare(spark, model)).toMatchObject({
    kind: "differs",
    difference: { at: "step 2", field: "launched", spark: ["0.0:0"], model: ["0.0:2"] },
  });
});

test.each([
  ["start", "submitted", { start: {} }],
  ["drain", "launched", { drain: { launched: ["0.0:1"] } }],
  ["end", "outcome", { outcome: { kind: "cancelled" } }],
  ["end", "jobs", { jobs: [{ kind: "unfinished" }] }],
])("notices a difference at the %s in %s", (at, field, change) => {
  expect(compare(run([]), run([], change))).toMatchObject({ kind: "differs", difference: { at, field } });
});

test("launch order counts, unless a hash table chose it", () => {
  const model = run([{ launched: ["0.0:1,0"] }]);
  expect(compare(run([{ launched: ["0.0:0-1"] }]), model).kind).toBe("differs");
  expect(compare(run([{ launched: ["0.0:0-1"], anyOrder: true }]), model).kind).toBe("agrees");
  expect(compare(run([{ launched: ["0.0:0,2"], anyOrder: true }]), model).kind).toBe("differs");
});

test("is undecided only when a hash table chose as many other tasks", () => {
  const spark = run([{ launched: ["0.0:0"], anyOrder: true, anyChoice: true }]);
  expect(compare(spark, run([{ launched: ["0.0:1"] }])).kind).toBe("undecided");
  expect(compare(spark, run([{}])).kind).toBe("differs");
});

test("lists other fields as details", () => {
  const spark = run([{ epoch: 1, killed: ["0.0:0-1"] }]);
  const { kind, details } = compare(spark, run([{ epoch: 2, killed: ["0.0:0"] }]));
  expect(kind).toBe("agrees");
  expect(details.map(({ field }) => field)).toEqual(["killed", "epoch"]);
});

test("a crash must come at the same step, whatever was submitted during it", () => {
  const crash = { outcome: { kind: "crashed", error: "NullPointerException", at: "there" } };
  const spark = run([{}, { submitted: ["1.1:0"], ended: true }], crash);
  expect(compare(spark, run([{}, { ended: true }], crash)).kind).toBe("agrees");
  expect(compare(spark, run([{ ended: true }], crash)).kind).toBe("differs");
});

test("the two must agree on whether the result is mixed", () => {
  const [mixed, violation] = [run([], { mixed: true }), { kind: "mixed-outputs" }];
  expect(compare(mixed, run([]), violation).kind).toBe("agrees");
  expect(compare(mixed, run([])).difference.field).toBe("mixed");
  expect(compare(run([]), run([]), violation).difference.field).toBe("mixed");
});

test("other launches are undecided only after a hash table chose the locality levels", () => {
  const launch = { launched: ["0.0:0"] };
  expect(compare(run([{ anyLevels: true }, launch]), run([{}, {}])).kind).toBe("undecided");
  expect(compare(run([launch, { anyLevels: true }]), run([{}, {}])).kind).toBe("differs");
});
