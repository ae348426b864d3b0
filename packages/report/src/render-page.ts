import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Html, html } from "./html.js";
import { linkTo, sectionId } from "./links.js";
import type { Block, Page } from "./page.js";
import { renderGrowth } from "./render-growth.js";
import { renderCodePair, renderTable } from "./render-tables.js";
import { renderTimelines } from "./render-timelines.js";
import { STYLE } from "./style.js";

const withCodeSpans = (text: string): (Html | string)[] =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));

function renderBlock(block: Block): Html {
  switch (block.kind) {
    case "paragraph":
      return html`<p class="prose">${block.backticks ? withCodeSpans(block.text) : block.text}</p>`;
    case "preformatted":
      return html`<pre>${block.text}</pre>`;
    case "table":
      return renderTable(block);
    case "codePair":
      return renderCodePair(block);
    case "growth":
      return renderGrowth(block.series);
    case "timelines":
      return renderTimelines(block.timelines);
  }
}

/** One HTML document that needs no other file, and whose policy lets it load none. */
export function renderPage({ title, subtitle, contents, sections }: Page): string {
  const script = readFileSync(createRequire(import.meta.url).resolve("#report.browser"), "utf8");
  const hash = createHash("sha256").update(script).digest("base64");
  const body = sections.map(
    ({ heading, blocks }) =>
      html`<section id="${sectionId(heading)}"><h2>${heading}</h2>\n${blocks.map(renderBlock)}</section>\n`,
  );
  const nav =
    contents &&
    html`<nav aria-label="Contents">${contents.map(linkTo)}</nav><a class="to-top" href="#top">↑ Contents</a>`;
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
<header><h1>${title}</h1>${subtitle && html`<p class="muted">${subtitle}</p>`}${nav}</header>
<main>${body}</main>
<div id="tooltip" role="tooltip" aria-live="polite" hidden></div>
<script type="module">${new Html(script)}</script>
</body>
</html>
`.markup;
}

const PAGE_START =
  /^<!doctype html>\s+<html lang="en">\s+<head>(\s+<meta .*){2}\s+<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-/;

/** Whether this or an earlier release rendered the file. Every one has begun and ended a page in the same way. */
export const isRenderedPage = (file: Buffer): boolean =>
  PAGE_START.test(file.toString("utf8", 0, 512)) &&
  file.includes('</main>\n<div id="tooltip" role="tooltip"');
