import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { baseline, loadVariant, patched, variants } from "../src/index.js";

const folder = mkdtempSync(join(tmpdir(), "stagelab variants "));
afterAll(() => rmSync(folder, { recursive: true }));

let files = 0;
function load(source) {
  const path = join(folder, `variant-${files++}.ts`);
  writeFileSync(path, `\uFEFFimport { patched, withScheduling } from "@stagelab/variants";\r\n${source}`);
  return loadVariant(path);
}

test("finds a built-in variant by name, and lists them for a wrong one", async () => {
  expect(await loadVariant("spark-4.1.2")).toBe(variants["spark-4.1.2"]);
  await expect(loadVariant("toString")).rejects.toThrow(
    /unknown variant "toString".*baseline, .*patched, or a fault/,
  );
});

test("loads TypeScript from a folder where nothing is installed", async () => {
  const { scheduling } = await load(`const how: "beforeJoiningPool" = "beforeJoiningPool";
export default withScheduling(patched, { preMarking: how });`);
  expect(scheduling).toEqual({ ...patched.scheduling, preMarking: baseline.scheduling.preMarking });
});

test.each([
  ["export const mine = patched;", "its default export must be a variant"],
  [
    "export default withScheduling(patched, { pendingLists: () => [] });",
    "scheduling.pendingLists is not a seam",
  ],
  ["export default withScheduling(patched, { taskCopies: 3 });", "scheduling.taskCopies must be a function"],
  [
    "export default withScheduling(patched, { preMarking: 'later' });",
    "must be one of: beforeJoiningPool, afterJoiningPool",
  ],
  ["export default {", "cannot be loaded"],
  ["throw new Error('not today');", "cannot be loaded: not today"],
])("%s is refused", async (source, message) => {
  await expect(load(source)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining(message),
  });
});

test("a missing file is named", async () => {
  await expect(loadVariant("./nowhere.ts")).rejects.toThrow("./nowhere.ts: no such file");
});
