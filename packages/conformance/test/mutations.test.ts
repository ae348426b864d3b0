import { expect, test } from "vitest";
import { sitesIn, withBug, withProbes } from "../src/mutations.js";

const CODE = `class Kettle {
  def fill(litres: Int): Unit = {
    // if (a comment) stays
    if (open &&
        holds(")")) {
      logInfo("if (filled)")
      level += litres
      report(
        describe(level),
        now)
    }
  }
}`;
const sites = sitesIn("Kettle.scala", CODE);

test("the sites are the conditions and the whole statements, outside comments, strings and log lines", () => {
  expect(
    sites.map(({ kind, line, method, start, end }) => [
      kind,
      line,
      method,
      CODE.slice(start, end).replace(/\s+/g, ""),
    ]),
  ).toEqual([
    ["negate", 4, "fill", 'open&&holds(")")'],
    ["drop", 7, "fill", "level+=litres"],
    ["drop", 8, "fill", "report(describe(level),now)"],
  ]);
});

test("a bug changes its own site alone, and a probe changes nothing", () => {
  expect(withBug(CODE, sites[0])).toBe(CODE.replace("(open", "(!(open").replace('")"))', '")")))'));
  expect(withBug(CODE, sites[1])).toBe(CODE.replace("level += litres", "()"));
  expect(withProbes(CODE, sites, ({ line }) => line)).toMatch(
    /if \(\{Probe.reach\(4\); \(open.*"\)\)\}\) \{.*Probe.reach\(7\);level/s,
  );
});
