import { expect, test } from "vitest";
import { AttemptLimit, fixStageAttempts } from "../src/index.js";

test.each([1, 4, 20])("a limit of %i is reached by that many failed attempts", (limit) => {
  const attempts = new AttemptLimit(limit);
  const reached = Array.from({ length: limit }, (_, attempt) => attempts.fail(attempt));
  expect(reached.indexOf(true)).toBe(limit - 1);
});

test("many failures in one attempt count once", () => {
  const attempts = new AttemptLimit(3);
  expect([0, 0, 1, 0, 1, 2].map((attempt) => attempts.fail(attempt)).indexOf(true)).toBe(5);
});

test("a success starts the count again", () => {
  const attempts = new AttemptLimit(2);
  attempts.fail(0);
  attempts.reset();
  expect([attempts.fail(2), attempts.fail(3)]).toEqual([false, true]);
});

test.each([0, -1, 1.5, Number.NaN, undefined])("refuses a limit of %s", (limit) => {
  expect(() => new AttemptLimit(limit)).toThrow(
    new RangeError(`the limit must be a whole number of 1 or more, not ${limit}`),
  );
});

test("the patch takes the limit from the settings, and changes nothing else", () => {
  const fixed = fixStageAttempts(
    Object.freeze({ pipe: "kept", scheduling: Object.freeze({ other: "kept" }) }),
  );
  expect(fixed).toEqual({ pipe: "kept", scheduling: { other: "kept", stageAttempts: expect.any(Function) } });
  expect(fixed.scheduling.stageAttempts({ maxConsecutiveAttempts: 20 }).limit).toBe(20);
});
