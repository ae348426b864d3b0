import { createHash } from "node:crypto";
import { faults } from "@stagelab/faults";
import { createTwoFilesPatch } from "diff";
import { describe, expect, test } from "vitest";
import { applyDiffs, parseDiff } from "../src/apply-diff.js";
import { applyEdits, editsFor, hasScalaFix, parseFix } from "../src/scala-fix.js";

const PATH = "core/src/main/scala/org/apache/spark/scheduler/Kettle.scala";
const KETTLE = `class Kettle {
  def fill(litres: Int): Unit = {
    if (litres > 0 && open) {
      level += litres
    }
  }

  private def boil(
      degrees: Int): Unit = {
    level -= 1

    heat(degrees)
  }

  def pour(): Unit = {
    level -= 1
  }
}
`;
const tree = (text = KETTLE) => ({ name: "the tree", read: (path) => (path === PATH ? text : undefined) });
const diffOf = (before, after, path = PATH) =>
  createTwoFilesPatch(`a/${path}`, `b/${path}`, before, after, undefined, undefined, { context: 1 });
const applied = (texts, sources = tree()) =>
  applyDiffs(
    texts.map((text) => parseDiff("x", text)),
    sources,
  ).get(PATH);

describe("a diff", () => {
  const warmer = KETTLE.replace("heat(degrees)", "heat(degrees + 1)");
  const both = warmer.replace("> 0", "> 1");

  test("applies where its lines have moved, and after another diff", () => {
    expect(applied([diffOf(KETTLE, warmer), diffOf(warmer, both)], tree(`\n\n${KETTLE}`))).toBe(
      `\n\n${both}`,
    );
  });

  test("applies though its old lines have gained spaces at their ends", () => {
    expect(applied([diffOf(KETTLE, both).replace(/^(?: |-(?!-)).*/gm, "$&  ")])).toBe(both);
  });

  test("leaves alone a checkout that has it already", () => {
    expect(applied([diffOf(KETTLE, both)], tree(both))).toBe(both);
  });

  test("names the hunk that does not apply", () => {
    expect(() => applied([diffOf(KETTLE, both)], tree(KETTLE.replace("heat(", "warm(")))).toThrow(
      `hunk 2 of ${PATH} (@@ -11,3 +11,3 @@) does not apply to the tree`,
    );
  });

  test("passes over tests and docs in silence, and names any other file that is left out", () => {
    const paths = [
      "core/src/test/scala/ASuite.scala",
      "docs/a.html",
      "sql/core/src/main/scala/A.scala",
      "core/src/main/scala/../../B.scala",
    ];
    const { files, passedOver } = parseDiff(
      "x",
      [PATH, ...paths].map((path) => diffOf("a\n", "b\n", path)).join(""),
    );
    expect([files.map(({ path }) => path), passedOver]).toEqual([[PATH], paths.slice(2)]);
  });

  test.each([
    ["", "is empty"],
    ["class Kettle", "is not a unified diff"],
    ["\x1b[1m--- a/A.scala\x1b[m", "--no-color"],
    [diffOf(KETTLE, both).slice(0, -30), "is not a whole diff"],
  ])("%j is refused", (text, message) => {
    expect(() => parseDiff("x", text)).toThrow(message);
  });
});

describe("a fix in Scala", () => {
  const hash = (code) => createHash("sha256").update(code).digest("hex").slice(0, 8);
  const fixed = (fix, text) => applyEdits(parseFix("leak", fix).edits, tree(text)).get(PATH).after;

  test("acts on its own method's line, though another method has the same one", () => {
    expect(fixed(`// @replace Kettle.pour ${hash("level-=1")}\n    level = 0\n`)).toBe(
      KETTLE.replace(/level -= 1(\n {2}}\n})/, "level = 0$1"),
    );
  });

  test("replaces some words of a line, adds lines and adds a method, all at once", () => {
    const condition = hash("if(litres>0&&open){");
    const fix = `// @replace Kettle.fill ${condition} words 3-4\n>= $1\n\n// @before Kettle.fill ${condition}\n    check()\n// @after Kettle.boil\n\n  def check() = ()\n`;
    expect(fixed(fix)).toBe(
      KETTLE.replace("    if (litres > 0", () => "    check()\n    if (litres >= $1").replace(
        "  def pour",
        "  def check() = ()\n\n  def pour",
      ),
    );
  });

  test.each([
    ["changed", KETTLE.replace("heat(degrees)", "heat(2 * degrees)")],
    ["there twice", KETTLE.replace("heat(degrees)", "heat(degrees)\n    heat(degrees)")],
  ])("is refused if its line is %s", (_, text) => {
    expect(() => fixed(`// @after Kettle.boil ${hash("heat(degrees)")}\n    cool()\n`, text)).toThrow(
      "the fix for leak does not fit the tree",
    );
  });

  test.each(faults.filter(({ fixedIn }) => !fixedIn))("exists for $id, which is open", ({ id }) => {
    expect(hasScalaFix(id)).toBe(true);
    expect(editsFor([id]).length).toBeGreaterThan(0);
  });
});
