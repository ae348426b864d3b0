import { type Html, html } from "./html.js";
import { linkTo } from "./links.js";
import type { Cell, CodeLine, CodePair, RichCell, Table } from "./page.js";

/** A longer word is a list or a path, and not a count. */
const LONG_WORD = /(\S{25,})/;

const IN_A_LIST = /(?<=[,/])/;
const IN_CODE = /(?<=[,/(<[])|(?=\.\w)/;

/** Lets a long word break at those places. */
function breakable(text: string, places = IN_A_LIST): (Html[] | string)[] {
  return text
    .split(LONG_WORD)
    .map((part, index) => (index % 2 ? part.split(places).map((piece) => html`${piece}<wbr>`) : part));
}

export function renderTable({ columns, rows, align, labels = 1, marked }: Table): Html {
  const alignOf = (column: number) => (column < labels ? undefined : align);
  const renderCell = (cell: Cell, column: number): Html => {
    const { text, detail, tone, linked }: RichCell = typeof cell === "string" ? { text: cell } : cell;
    const content = html`${linked ? linkTo(text) : breakable(text)}${detail && html`<small>${detail}</small>`}`;
    if (column === 0) return html`<th scope="row">${content}</th>`;
    if (column < labels) return html`<td class="label ${tone}">${content}</td>`;
    return html`<td class="${align} ${tone}" data-column="${columns[column]}">${content}</td>`;
  };
  const renderRow = (row: readonly Cell[], index: number): Html =>
    html`<tr${index === marked ? html` class="marked" aria-current="true"` : ""}>${row.map(renderCell)}</tr>\n`;
  return html`<div class="scrolls"><table>
<thead><tr>${columns.map((name, column) => html`<th scope="col" class="${alignOf(column)}">${breakable(name)}</th>`)}</tr></thead>
<tbody>${rows.map(renderRow)}</tbody>
</table></div>`;
}

function renderLine(line: CodeLine | undefined, side: number): Html {
  if (!line) return html`<td class="absent"></td>`;
  const code = breakable(line.text || " ", IN_CODE);
  if (!line.changed) return html`<td>${code}</td>`;
  return side === 0 ? html`<td><del>${code}</del></td>` : html`<td><ins>${code}</ins></td>`;
}

export function renderCodePair({ titles, lines }: CodePair): Html {
  return html`<table class="code">
<thead><tr>${titles.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
<tbody>${lines.map((pair) => html`<tr>${pair.map(renderLine)}</tr>\n`)}</tbody>
</table>`;
}
