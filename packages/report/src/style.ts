export const STYLE = `
:root {
  color-scheme: light dark; print-color-adjust: exact; -webkit-print-color-adjust: exact;
  --page: #fff; --panel: #f4f6f8; --rule: #d8dde3; --ink: #1c2128; --muted: #5d6772;
  --good: #17692f; --good-wash: #e4f5e8; --bad: #c4182b; --bad-wash: #fde8ea; --mark: #7a5200; --mark-wash: #fff3cd;
  --shade-0: 60%; --shade-1: 36%; --shade-2: 78%;
  --failed: #e0182d; --fetchFailed: #f26b00; --lost: #1c2128; --killed: #8b949e; --running: #e89ad0;
}
@media screen and (prefers-color-scheme: dark) {
  :root:not(.printing) {
    --page: #11151a; --panel: #1a2028; --rule: #333c47; --ink: #e4e9ef; --muted: #98a3af;
    --good: #6fd88a; --good-wash: #14291b; --bad: #ff7b86; --bad-wash: #38171c; --mark: #f0c75a; --mark-wash: #362c10;
    --shade-0: 46%; --shade-1: 72%; --shade-2: 30%;
    --failed: #ff4053; --fetchFailed: #ff9236; --lost: #f4f6f8; --killed: #7a8490; --running: #c06aa6;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  max-width: 1160px; margin: 0 auto; padding: 28px 24px 56px; overflow-wrap: anywhere;
  background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif;
}
h1 { margin: 0; font-size: 26px; line-height: 1.25; }
h2 { margin: 36px 0 10px; font-size: 19px; }
p { margin: 6px 0 12px; }
.prose { white-space: pre-wrap; }
figure { margin: 0; }
small { color: var(--muted); font-size: 12px; font-weight: 400; }
pre {
  padding: 12px 14px; border-radius: 6px; background: var(--panel);
  font: 13px/1.5 ui-monospace, monospace; white-space: pre-wrap;
}
code { padding: 1px 4px; border-radius: 4px; background: var(--panel); font: 13px ui-monospace, monospace; }
a { color: inherit; text-decoration-color: var(--muted); text-underline-offset: 3px; }
nav { margin-top: 12px; display: flex; flex-wrap: wrap; gap: 4px 20px; padding: 10px 14px; border-radius: 6px; background: var(--panel); }
.to-top { position: fixed; z-index: 1; right: 8px; bottom: 8px; padding: 4px 10px; border: 1px solid var(--rule); border-radius: 6px; background: var(--page); font-size: 13px; }
.good { color: var(--good); }
.bad { color: var(--bad); }
.muted { color: var(--muted); }

.scrolls { margin-bottom: 12px; overflow-x: auto; }
table { min-width: 60%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 12px; border-bottom: 1px solid var(--rule); text-align: left; overflow-wrap: normal; }
tbody > tr > * { vertical-align: top; white-space: pre-line; }
thead th { color: var(--muted); font-size: 13px; vertical-align: bottom; }
tbody th { font-weight: 600; white-space: nowrap; }
tr > :first-child { padding-left: 0; }
.right { text-align: right; }
table small { display: block; }
td.good { background: var(--good-wash); }
td.bad { background: var(--bad-wash); font-weight: 600; }
tr.marked { background: var(--mark-wash); }
tr.marked th::before { content: "▶ "; color: var(--mark); font-size: 11px; }

/* A table that is too wide becomes a card for each row, whose cells name their columns. */
.stacked thead { display: none; }
.stacked, .stacked tbody { display: block; }
.stacked tbody tr { display: flex; flex-wrap: wrap; gap: 4px 10px; padding: 8px 0; border-bottom: 1px solid var(--rule); }
.stacked tbody tr > * { min-width: 0; padding: 0; border: 0; text-align: left; white-space: pre-line; overflow-wrap: anywhere; }
.stacked .label { font-weight: 600; }
.stacked tbody tr::after { content: ""; order: 1; flex: 0 0 100%; margin-top: -4px; }
.stacked tbody td[data-column] { order: 2; flex: 0 0 160px; padding: 2px 6px; border-left: 2px solid var(--rule); }
.stacked td[data-column]::before { content: attr(data-column); display: block; color: var(--muted); font-size: 12px; font-weight: 400; }

.code { width: 100%; margin-bottom: 12px; table-layout: fixed; background: var(--panel); }
.code th, .code td { padding: 0 10px !important; border: 0; overflow-wrap: anywhere; }
.code th { padding-block: 6px !important; border-bottom: 1px solid var(--rule); }
.code tr > :last-child { border-left: 2px solid var(--page); }
.code tbody td { font: 12px/1.6 ui-monospace, monospace; white-space: pre-wrap; }
.code del, .code ins { text-decoration: none; }
.code td:has(del) { background: var(--bad-wash); }
.code td:has(ins) { background: var(--good-wash); }

.legend { display: flex; flex-wrap: wrap; gap: 2px 16px; margin: 0; padding: 0; font-size: 13px; list-style: none; }
.legend i { display: inline-block; width: 11px; height: 11px; margin: 0 6px -1px 0; border-radius: 2px; }

.growth { display: flex; flex-wrap: wrap; gap: 8px 16px; }
.growth svg { flex: 0 1 640px; min-width: 0; }
.growth .legend { flex: 1 1 300px; flex-direction: column; gap: 6px; padding-top: 8px; }
.values { display: block; margin-left: 17px; }
.values span { margin-right: 8px; white-space: nowrap; }
.growth text { fill: var(--muted); font-size: 12px; }
.growth .grid { stroke: var(--rule); }
.growth polyline { fill: none; stroke: currentColor; stroke-width: 2; }
.growth circle { fill: currentColor; stroke: var(--page); }

.timeline { display: grid; grid-template-columns: var(--gutter) minmax(0, 1fr); margin: 6px 0 20px; padding-right: 12px; }
.timelines { --gutter: 76px; }
.timeline > * { position: relative; grid-column: 2; }
.timeline figcaption { grid-row: 1; margin-bottom: 2px; }
.timeline figcaption span { margin-left: 8px; }
.markers { grid-row: 2; }
.plot { grid-row: 3; }
.timeline .executors { grid-area: 3 / 1; }
.footer { display: flex; align-items: start; justify-content: space-between; gap: 8px; }
.zoom { display: flex; flex: none; gap: 4px; }
.zoom button { min-width: 32px; min-height: 28px; }
.zoom [aria-disabled=true] { opacity: 0.4; }
.executors div, .axis div, .marker { position: absolute; font-size: 12px; line-height: 18px; white-space: nowrap; }
.executors div { right: 8px; max-width: calc(100% - 8px); overflow: hidden; text-overflow: ellipsis; transform: translateY(-50%); }
.executors, .axis { color: var(--muted); }
.axis { height: 26px; border-top: 1px solid var(--muted); }
.axis div { top: 0; height: 4px; border-left: 1px solid; }
.axis span { position: absolute; top: 4px; transform: translateX(-50%); }
.plot { overflow: hidden; background: var(--panel); cursor: crosshair; user-select: none; touch-action: pan-y pinch-zoom; }
.plot.magnified { cursor: grab; }
.plot.rows-magnified { touch-action: pinch-zoom; }
.plot:focus-visible { outline: 2px solid var(--ink); outline-offset: 2px; }
.cursor { min-width: 3px; min-height: 3px; box-shadow: 0 0 0 1px var(--page), 0 0 0 3px var(--ink); }
.plot > *, .overlay > * { position: absolute; pointer-events: none; }
.plot canvas, .overlay { inset: 0; width: 100%; height: 100%; }
.divider { left: 0; right: 0; border-top: 1px solid var(--page); }
.moment { top: 0; bottom: 0; border-left: 1px dashed; }
.site { width: 9px; height: 9px; margin: -4.5px; border: 1.5px solid var(--page); border-radius: 50%; background: currentColor; }
.selection { border: 1px solid var(--ink); background: #8884; }
.markers > div { position: relative; height: 18px; }
.marker { display: flex; margin: 0 -5px; cursor: default; }
.marker:not(.flipped)::before, .marker.flipped::after { content: "▼"; flex: none; width: 10px; font-size: 10px; text-align: center; }
.marker span { margin: 0 4px; overflow: hidden; text-overflow: ellipsis; }
.executorLost { color: var(--ink); }
.fetchFailure { color: var(--fetchFailed); }
.end, .other { color: var(--muted); }
.parting { color: var(--mark); font-weight: 600; }
.moment.end { border-left-style: solid; }
.moment.parting { margin-left: -1px; border-left: 2px solid; }
.hang {
  inset: 0 0 0 100%; display: flex; align-items: center; justify-content: center; overflow: hidden;
  border-left: 3px solid var(--failed);
  background: repeating-linear-gradient(135deg, #e0182d38 0 7px, #e0182d14 7px 14px);
}
.hang p {
  max-height: 100%; margin: 0 10px; padding: 5px 12px; overflow: hidden; border-radius: 6px;
  background: var(--page); font-size: 13px; line-height: 1.3; text-align: center;
}
.hang strong { display: block; color: var(--bad); font-size: 18px; }
.hang-note { display: none; margin: 0 0 6px; font-size: 13px; }
.noted-hang .hang-note { display: block; }
.narrow-hang .hang p { margin: 0; padding: 2px 5px; overflow-wrap: normal; }
.narrow-hang .hang strong { font-size: 14px; }
.narrow-hang .hang span, .thin-hang .hang p { display: none; }
.hint { margin: -10px 0 12px var(--gutter); color: var(--muted); font-size: 12px; }
#tooltip {
  position: absolute; width: max-content; max-width: min(420px, 90vw); padding: 6px 10px;
  border: 1px solid var(--rule); border-radius: 6px; background: var(--page); box-shadow: 0 2px 10px #0004;
  font-size: 13px; white-space: pre-line; pointer-events: none;
}
#tooltip::first-line { font-weight: 600; }

@media screen and (max-width: 600px) {
  body { padding: 16px 12px 40px; }
  h1 { font-size: 21px; }
  h2 { margin-top: 24px; }
  table { font-size: 13px; }
  th, td { padding: 6px 7px; }
  .stacked tbody td[data-column] { flex-basis: calc(50% - 5px); }
  .timelines { --gutter: 40px; }
  .timeline figcaption, .timeline .footer, .timeline .hang-note { grid-column: 1 / -1; }
  .hint { margin-left: 0; }
  .growth text { font-size: 17px; }
  .zoom button { min-width: 40px; min-height: 36px; }
  .footer { flex-direction: column-reverse; }
  .zoom { align-self: end; }
  /* The whole of the first side, and then the second. */
  .code { display: flex; flex-direction: column; }
  .code :is(thead, tbody, tr) { display: contents; }
  .code tr > :last-child { order: 1; border-left: 0; }
  .code th:last-child { border-top: 10px solid var(--page); }
  .code .absent { display: none; }
}

/* The script sets .printing, to lay the page out and draw it as it will be on paper. */
.printing { color-scheme: light; }
.printing body { width: 700px; max-width: none; padding: 0; }
@media print {
  .printing body { width: auto; }
  .timeline, .growth, tr { break-inside: avoid; }
  h2 { break-after: avoid; }
  .zoom, .cursor, .hint span, .to-top, #tooltip { display: none; }
}
`;
