import { TimelineGroup } from "./timeline-group.js";

/** A table that would run off the page is stacked, so that no result is out of view. */
function fitTables(): void {
  const tables = [...document.querySelectorAll(".scrolls table")];
  for (const table of tables) table.classList.remove("stacked");
  const tooWide = tables.filter(
    ({ scrollWidth, parentElement }) => scrollWidth > (parentElement?.clientWidth ?? 0) + 1,
  );
  for (const table of tooWide) table.classList.add("stacked");
}

fitTables();
const groups = [...document.querySelectorAll<HTMLElement>(".timelines")].map(
  (group) => new TimelineGroup(group),
);
let printing = false;

function layOut(): void {
  document.documentElement.classList.toggle("printing", printing);
  fitTables();
  for (const group of groups) {
    if (printing) group.drawForPaper();
    else group.draw();
  }
}

function setPrinting(now: boolean): void {
  printing = now;
  layOut();
}

// Printing itself changes the size and the colour scheme.
const refresh = (): void => (printing ? undefined : layOut());
addEventListener("resize", refresh);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refresh);
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
