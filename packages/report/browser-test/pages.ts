import { TimelineRecorder } from "../src/index.js";

export const pageOf = (...blocks) => ({
  title: "Test page",
  sections: [{ heading: "Made-up data", blocks }],
});
export const timelinesPage = (...timelines) => pageOf({ kind: "timelines", timelines });

/** Partition `p` runs on executor `p % executors`, in round `floor(p / executors)`. A round takes 100 ms. */
export function rounds(executors, tasks, rest = {}) {
  const recorder = new TimelineRecorder();
  for (let partition = 0; partition < tasks; partition++) {
    const start = Math.floor(partition / executors) * 100;
    const task = { executor: String(partition % executors), stage: 0, attempt: 0, partition };
    recorder.ended(
      recorder.launched(task, start),
      partition === rest.failing ? "failed" : "succeeded",
      start + 100,
    );
  }
  return recorder.finish({ title: "rounds", unit: "ms", end: Math.ceil(tasks / executors) * 100, ...rest });
}

/** Two executors, with three tasks at once on the first, and a hang at step 6. */
export function smallHang(text = undefined) {
  const recorder = new TimelineRecorder();
  const [first, second] = [text ?? "e1", "e2"];
  const run = (executor, stage, attempt, partition, start, end, outcome) =>
    recorder.ended(recorder.launched({ executor, stage, attempt, partition }, start), outcome, end);
  for (const partition of [0, 1, 2]) run(first, 0, 0, partition, 0, 2, "succeeded");
  run(second, 0, 0, 3, 0, 1, "succeeded");
  run(first, 1, 0, 0, 2, 4, "fetchFailed");
  run(second, 1, 0, 1, 2, 3, "succeeded");
  run(second, 1, 0, 2, 3, 4, "lost");
  run(first, 0, 1, 3, 4, 5, "succeeded");
  run(first, 1, 1, 0, 5, 6, "succeeded");
  recorder.mark("executorLost", 4, text ?? "executor e2 lost", second);
  recorder.mark("fetchFailure", 4, "fetch failure", first);
  const hang = { since: 6, label: text ?? "partition 1 of stage 1 is never launched" };
  return recorder.finish({ title: text ?? "baseline", summary: text ?? "hung", unit: "steps", end: 6, hang });
}
