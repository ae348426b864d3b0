import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { changedSeams, faultFolder, faults, fixesOf, variantWith } from "../src/index.js";

const INDEX = join(import.meta.dirname, "../../../docs/faults.md");

const faultRows = faults.map((fault) => [
  `[${fault.id}](../packages/faults/src/${fault.id}/README.md)`,
  fault.title,
  fault.symptom,
  fixesOf(fault).join(", ") || "Open",
  fault.evidence,
]);

const base = variantWith([]);
const faultsAt = new Map();
for (const { id, buggy, fixed } of faults) {
  for (const seam of changedSeams(buggy(base), fixed(base)))
    faultsAt.set(seam, [...(faultsAt.get(seam) ?? []), id]);
}
const seamRows = [...faultsAt.keys()].sort().map((seam) => [`\`${seam}\``, faultsAt.get(seam).join(", ")]);

const withRows = (page, firstHeading, rows) =>
  page.replace(
    new RegExp(`^(\\| ${firstHeading} \\|.*\\n.*\\n)(\\|.*\\n)*`, "m"),
    (_, head) => head + rows.map((cells) => `| ${cells.join(" | ")} |\n`).join(""),
  );

test("docs/faults.md has the catalogue's tables (vitest -u rewrites them)", async () => {
  const page = withRows(withRows(readFileSync(INDEX, "utf8"), "Fault", faultRows), "Seam", seamRows);
  for (const { title } of faults) expect(page).toContain(title);
  await expect(page).toMatchFileSnapshot(INDEX);
});

test("every fault has a page", () => {
  expect(faults.map(({ id }) => id).filter((id) => !existsSync(join(faultFolder(id), "README.md")))).toEqual(
    [],
  );
});
