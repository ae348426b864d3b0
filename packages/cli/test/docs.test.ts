import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { inEmptyFolder } from "./stagelab.js";

const ROOT = join(import.meta.dirname, "../../..");
const { cwd, stagelab } = inEmptyFolder();
for (const folder of ["docs/examples", "packages/spark-logs/test/fixtures"])
  cpSync(join(ROOT, folder), join(cwd, folder), { recursive: true });

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const blocksOf = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, body]) => body);
const pages = [
  "README.md",
  ...["docs", "packages/faults/src"].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((file) => `${folder}/${file}`),
  ),
].filter((file) => file.endsWith(".md"));
const pattern = (line) => line.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("…", ".*");

describe.each(pages)("%s", (page) => {
  const examples = blocksOf(page, "console").map((block) => block.trimEnd().split("\n"));

  test.each(examples)("%s", async (command, ...shown) => {
    const { stdout, stderr } = await stagelab(command.replace("$ pnpm stagelab ", ""));
    expect(stderr).toBe("");
    let rest = stdout;
    for (const line of shown.filter((line) => line !== "…" && line !== "")) {
      const found = new RegExp(`^${pattern(line)}$`, "m").exec(rest);
      expect(found, `${line}\nis not in\n${rest.slice(0, 3000)}`).not.toBeNull();
      rest = rest.slice(found.index + found[0].length);
    }
  });

  test("links to files and headings that exist", () => {
    for (const [, path, anchor] of read(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g)) {
      const target = path === "" ? page : join(dirname(page), path);
      expect(existsSync(join(ROOT, target)), target).toBe(true);
      if (!anchor) continue;
      const slugs = [...read(target).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
        heading
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
      expect(slugs, target).toContain(anchor);
    }
  });
});

test("the tutorial's code is that of its examples", () => {
  const [first, ...changes] = blocksOf("docs/tutorial.md", "ts");
  expect(first).toBe(read("docs/examples/clear-on-loss.ts"));
  expect(changes.length).toBe(2);
  for (const change of changes) expect(read("docs/examples/clear-when-uncounted.ts")).toContain(change);
});

test("the scenario in the reference hangs the baseline alone", async () => {
  writeFileSync(join(cwd, "shown.json"), blocksOf("docs/scenarios.md", "json")[0]);
  expect((await stagelab("run shown.json")).stdout).toMatch(/outcome +hung +succeeded/);
});

test("the test in the search's page is one that this suite runs", () => {
  expect(blocksOf("docs/explore.md", "ts")).toEqual([
    read("packages/simulator/test/from-the-docs/my-fix.test.ts"),
  ]);
});
