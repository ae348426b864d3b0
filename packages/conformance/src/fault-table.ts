import { readFileSync, writeFileSync } from "node:fs";
import { faults, isBefore } from "@stagelab/faults";
import { inPackage } from "./package-root.js";

/** What `check` found in one release. Every other fault was absent. */
interface Checked {
  readonly present: readonly string[];
  readonly untested: readonly string[];
}

/** By release. */
export type FaultTable = Readonly<Record<string, Checked>>;

const DATA = inPackage("checked-releases.json");
export const FAULT_TABLE_PAGE = inPackage("../../docs/faults-by-release.md");

export const readFaultTable = (): FaultTable => JSON.parse(readFileSync(DATA, "utf8"));

const releasesOf = (table: FaultTable): string[] =>
  Object.keys(table).sort((a, b) => (isBefore(a, b) ? -1 : 1));

/** Each run of neighbouring releases that `has` holds for, with the release that ends it. */
function spans(releases: readonly string[], has: (release: string) => boolean) {
  const found: { first: string; last: string; next?: string }[] = [];
  for (const release of releases) {
    const open = found.at(-1)?.next === undefined ? found.at(-1) : undefined;
    if (open) open[has(release) ? "last" : "next"] = release;
    else if (has(release)) found.push({ first: release, last: release });
  }
  return found;
}

function faultRows(table: FaultTable): string[][] {
  const releases = releasesOf(table);
  return faults.flatMap(({ id, symptom }) => {
    const present = spans(releases, (release) => table[release]?.present.includes(id) === true);
    if (present.length === 0) return [];
    return [
      [
        `[${id}](../packages/faults/src/${id}/README.md)`,
        symptom,
        present.map(({ first, last }) => (first === last ? first : `${first} to ${last}`)).join(", "),
        present.flatMap(({ next }) => next ?? []).join(", "),
      ],
    ];
  });
}

function releaseRows(table: FaultTable): string[][] {
  const lines = new Map<string, string[]>();
  for (const release of releasesOf(table)) {
    const line = release.split(".", 2).join(".");
    lines.set(line, [...(lines.get(line) ?? []), `${release} (${table[release]?.present.length})`]);
  }
  return Array.from(lines, ([line, releases]) => [line, releases.join(", ")]);
}

const withRows = (page: string, firstHeading: string, rows: readonly string[][]): string =>
  page.replace(
    new RegExp(`^(\\| ${firstHeading} \\|.*\\n.*\\n)(\\|.*\\n)*`, "m"),
    (_, head: string) => head + rows.map((cells) => `| ${cells.join(" | ")} |\n`).join(""),
  );

/** The page, with the rows of its two tables made from `table`. */
export const withTable = (page: string, table: FaultTable): string =>
  withRows(withRows(page, "Fault", faultRows(table)), "Line", releaseRows(table));

export function writeFaultTable(table: FaultTable): void {
  const lines = releasesOf(table).map((release) => `  "${release}": ${JSON.stringify(table[release])}`);
  writeFileSync(DATA, `{\n${lines.join(",\n")}\n}\n`);
  writeFileSync(FAULT_TABLE_PAGE, withTable(readFileSync(FAULT_TABLE_PAGE, "utf8"), table));
}
