import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { renderPage, TimelineRecorder } from "../src/index.js";

const render = (...blocks) => renderPage({ title: "Title", sections: [{ heading: "Heading", blocks }] });
const drawingIn = (page) =>
  JSON.parse(gunzipSync(Buffer.from(page.match(/application\/gzip">([^<]*)/)[1], "base64")).toString());

function oneRunningTask(rest) {
  const recorder = new TimelineRecorder();
  recorder.launched({ executor: "e1", stage: 2, attempt: 1, partition: 7 }, 10);
  return recorder.finish({ title: "patched", unit: "ms", end: 50, ...rest });
}

test("markup in text is escaped", () => {
  const page = render({ kind: "table", columns: ["<b>"], rows: [[{ text: "a & b", detail: '"<b>"' }]] });
  expect(page).not.toContain("<b>");
  expect(page).toContain("a &#38; b<small>&#34;&#60;b&#62;&#34;</small>");
});

test("backticks set text as code only in a paragraph that asks for it", () => {
  const text = "`<b>` and a lone `";
  expect(render({ kind: "paragraph", text, backticks: true })).toContain(
    "<code>&#60;b&#62;</code> and a lone `",
  );
  expect(render({ kind: "paragraph", text })).toContain("`&#60;b&#62;` and a lone `");
});

test("a task that is still running lasts to the end of the timeline", () => {
  const { tasks, groups } = drawingIn(render({ kind: "timelines", timelines: [oneRunningTask()] }));
  expect(tasks).toMatchObject({ partition: [7], start: [10], duration: [40] });
  expect(groups).toEqual([{ stage: 2, attempt: 1, outcome: "running", count: 1 }]);
});

test("a hang that begins at the end still gets a quarter of the axis", () => {
  const page = render({
    kind: "timelines",
    timelines: [oneRunningTask({ hang: { since: 50, label: "stuck" } })],
  });
  expect(50 / Number(page.match(/data-end="([^"]*)"/)[1])).toBeLessThan(0.75);
});

test("a timeline past the limit is refused", () => {
  const timeline = oneRunningTask();
  const tasks = { ...timeline.tasks, start: { length: 5_000_001 } };
  expect(() => render({ kind: "timelines", timelines: [{ ...timeline, tasks }] })).toThrow(
    "patched: a timeline can show 5,000,000 tasks, and this has 5,000,001",
  );
});

test("on the growth chart a quadratic cost climbs twice as steeply as a linear one", () => {
  const series = [1, 2].map((exponent) => ({
    name: `exponent ${exponent}`,
    points: [1000, 10].map((tasks) => ({ tasks, ms: tasks ** exponent })),
  }));
  const lines = render({ kind: "growth", series }).matchAll(/points="\d+,(\d+) \d+,(\d+) "/g);
  const [linear, quadratic] = [...lines].map(([, from, to]) => from - to);
  expect(linear).toBeGreaterThan(0);
  expect(quadratic / linear).toBeCloseTo(2, 1);
});

test("a growth chart copes with one point, and with a time of zero", () => {
  const chart = (ms) => render({ kind: "growth", series: [{ name: "one", points: [{ tasks: 100, ms }] }] });
  expect(chart(1)).toMatch(/<circle cx="\d+" cy="\d+"/);
  expect(chart(0)).toContain("Nothing was timed.");
});
