import fc from "fast-check";
import { expect, test } from "vitest";
import { assignLanes } from "../src/lanes.js";

const task = fc.record({ executor: fc.nat(2), start: fc.nat(12), length: fc.nat(5) });
const holds = ({ start, length }, time) => start === time || (start < time && time < start + length);

test("tasks that run together get different lanes, and no more lanes are opened than that takes", () => {
  const property = fc.property(fc.array(task, { maxLength: 40, size: "max" }), (tasks) => {
    const { lane, most } = assignLanes({
      executor: tasks.map(({ executor }) => executor),
      start: tasks.map(({ start }) => start),
      end: tasks.map(({ start, length }) => start + length),
    });
    let busiest = 1;
    for (const { executor, start } of tasks) {
      const lanes = tasks.flatMap((each, index) =>
        each.executor === executor && holds(each, start) ? lane[index] : [],
      );
      expect(new Set(lanes).size).toBe(lanes.length);
      expect(Math.max(...lanes)).toBeLessThan(most);
      busiest = Math.max(busiest, lanes.length);
    }
    expect(most).toBe(busiest);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
