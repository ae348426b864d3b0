import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Html, html } from "./html.js";
import type { Block, Cell, Page, Table } from "./page.js";
import { renderGrowth } from "./render-growth.js";
import { renderTimelines } from "./render-timelines.js";
import { STYLE } from "./style.js";

function renderTable({ columns, rows, align, labels = 1 }: Table): Html {
  const alignOf = (column: number) => (column < labels ? undefined : align);
  const renderCell = (cell: Cell, column: number): Html => {
    const { text, detail, tone } =
      typeof cell === "string" ? ({ text: cell } as Exclude<Cell, string>) : cell;
    const content = html`${text}${detail && html`<small>${detail}</small>`}`;
    if (column === 0) return html`<th scope="row">${content}</th>`;
    return html`<td class="${alignOf(column)} ${tone}">${content}</td>`;
  };
  return html`<div class="scrolls"><table>
<thead><tr>${columns.map((name, column) => html`<th scope="col" class="${alignOf(column)}">${name}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map(renderCell)}</tr>\n`)}</tbody>
</table></div>`;
}

function renderBlock(block: Block): Html {
  switch (block.kind) {
    case "paragraph":
      return html`<p>${block.text}</p>`;
    case "preformatted":
      return html`<pre>${block.text}</pre>`;
    case "table":
      return renderTable(block);
    case "growth":
      return renderGrowth(block.series);
    case "timelines":
      return renderTimelines(block.timelines);
  }
}

/** One HTML document that needs no other file, and whose policy lets it load none. */
export function renderPage({ title, subtitle, sections }: Page): string {
  const script = readFileSync(createRequire(import.meta.url).resolve("#report.browser"), "utf8");
  const hash = createHash("sha256").update(script).digest("base64");
  const body = sections.map(
    ({ heading, blocks }) => html`<section><h2>${heading}</h2>\n${blocks.map(renderBlock)}</section>\n`,
  );
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<title>${title}</title>
<style>${new Html(STYLE)}</style>
</head>
<body>
<header><h1>${title}</h1>${subtitle && html`<p class="muted">${subtitle}</p>`}</header>
<main>${body}</main>
<div id="tooltip" role="tooltip" hidden></div>
<script type="module">${new Html(script)}</script>
</body>
</html>
`.markup;
}
