import { readFileSync } from "node:fs";
import { faults } from "@stagelab/faults";
import type { FaultStatus } from "@stagelab/real-spark";
import { inPackage } from "./package-root.js";

type Status = FaultStatus["status"];

/** By release, and then by fault. */
export type FaultTable = ReadonlyMap<string, ReadonlyMap<string, Status>>;

export const FAULT_TABLE_PAGE = inPackage("../../docs/faults-by-release.md");

const MARKS: Record<Status, string> = { present: "●", absent: "·", untested: "?" };
const TABLE = /^(?:\|.*\n)+/m;

const row = (cells: readonly string[]): string => `| ${cells.join(" | ")} |\n`;

/** The page, with this table in place of its own. Faults that no release could be tested for are left out. */
export function withTable(page: string, table: FaultTable): string {
  const releases = [...table.keys()];
  const columns = [...table.values()];
  const rows = faults
    .filter(({ id }) => columns.some((column) => (column.get(id) ?? "untested") !== "untested"))
    .map(({ id, symptom }) => [
      `[${id}](../packages/faults/src/${id}/README.md)`,
      symptom,
      ...columns.map((column) => MARKS[column.get(id) ?? "untested"]),
    ]);
  const counts = columns.map(
    (column) => `${[...column.values()].filter((status) => status === "present").length}`,
  );
  const lines = [
    ["Fault", "Symptom", ...releases],
    ["---", "---", ...releases.map(() => ":-:")],
    ...rows,
    ["Present", "", ...counts],
  ];
  return page.replace(TABLE, () => lines.map(row).join(""));
}

export function readFaultTable(page = readFileSync(FAULT_TABLE_PAGE, "utf8")): FaultTable {
  const [head = [], , ...rows] = (TABLE.exec(page)?.[0] ?? "").split("\n").map((line) =>
    line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
  const statusOf = (mark = ""): Status =>
    Object.keys(MARKS).find((status) => MARKS[status as Status] === mark) as Status;
  const column = (index: number) =>
    new Map(
      rows.flatMap((cells) => {
        const id = /^\[(.+?)]/.exec(cells[0] ?? "")?.[1];
        return id ? [[id, statusOf(cells[index])] as const] : [];
      }),
    );
  return new Map(head.slice(2).map((release, index) => [release, column(index + 2)]));
}
