import { existsSync, readdirSync, readFileSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { run, temporaryDirectory } from "./harness.js";

// A seed fixes the graph, the limits and the faults. Where each task is when a fault lands is up to the machine.
const JOBS = Number(process.env.CHAOS_JOBS ?? 4);

const some = (min, max) => fc.noBias(fc.integer({ min, max }));
const list = (item, minLength, maxLength) => fc.noBias(fc.array(item, { minLength, maxLength }));
const chaosJob = (fewestStages) =>
  fc.record({
    stages: list(
      fc.record({ partitions: some(2, 24), extraParent: some(0, 5), pace: some(0, 3) }),
      fewestStages,
      5,
    ),
    executors: some(1, 3),
    maxTaskFailures: some(2, 4),
    maxConsecutiveAttempts: some(2, 8),
    faults: list(
      fc.record({
        kind: fc.noBias(fc.constantFrom("SIGKILL", "SIGSTOP", "delete", "truncate")),
        percent: some(0, 95),
        delayMs: some(0, 4),
        pick: some(0, 1000),
      }),
      1,
      6,
    ),
  });

/** Each record carries a hash of everything its task read, in order, so any lost or repeated record shows. */
function hashes({ mapStage, resultStage, stages }) {
  const built = [];
  for (const [index, { partitions, extraParent, pace }] of stages.entries()) {
    const inputs = Object.fromEntries(
      [index - 1, extraParent].filter((id) => built[id]).map((id) => [id, built[id]]),
    );
    const digest = async (task) => {
      let hash = task.partition;
      for (const input of Object.values(task.inputs)) {
        const lines = (function* () {
          for (const record of input) yield record.join();
        })();
        for await (const line of pace === 3 ? task.pipe(lines, "cat") : lines) {
          for (const character of line) hash = (Math.imul(hash, 31) + character.charCodeAt(0)) | 0;
        }
      }
      if (pace === 2) await new Promise((resolve) => setTimeout(resolve, 8));
      return hash;
    };
    const spread = async (task) => {
      const hash = await digest(task);
      return Array.from({ length: 40 }, (_, key) => [`key ${key + task.partition}`, hash ^ key]);
    };
    const stage = { name: `stage ${index}`, partitions, inputs };
    built.push(
      index < stages.length - 1
        ? mapStage({ ...stage, run: spread })
        : resultStage({ ...stage, run: digest }),
    );
  }
  return built.at(-1);
}

/** Numbered rows pass through two or more stages in a row, each of which gives them a new random key. */
function salted({ mapStage, resultStage, stages }) {
  return stages.reduce((parent, { partitions, pace }, index) => {
    const rowsOf = async ({ partition, inputs }) => {
      const rows = parent
        ? Array.from(inputs.parent, ([, row]) => row)
        : Array.from({ length: 100 }, (_, row) => 100 * partition + row);
      if (pace >= 2) await new Promise((resolve) => setTimeout(resolve, 8));
      return rows;
    };
    const stage = { name: `stage ${index}`, partitions, inputs: parent && { parent } };
    if (index === stages.length - 1) return resultStage({ ...stage, run: rowsOf });
    return mapStage({
      ...stage,
      run: async (task) => (await rowsOf(task)).map((row) => [Math.random(), row]),
    });
  }, undefined);
}

/**
 * Every task writes its rows slowly to a file of its own, and half of them leave that unawaited. Each map task also
 * sends its rows to every reader, in an order that varies, so the readers' lists must all be the same.
 */
function files({ mapStage, resultStage, fs, stages, directory }) {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  return stages.reduce((parent, { partitions, pace }, index) => {
    async function rowsOf({ partition, inputs }) {
      const read = parent ? Array.from(inputs.parent, ([, row]) => row) : [];
      const own = parent
        ? read.filter((_, at) => at % partitions === partition)
        : [0, 1, 2, 3, 4].map((row) => 5 * partition + row);
      const rows = own.sort(() => Math.random() - 0.5);
      const saved = (async () => {
        const file = await fs.promises.open(`${directory}/${index}-${partition}`, "w");
        for (const part of ["[", rows.join(), "]"]) await file.write(await pause(3 * pace).then(() => part));
        await file.close();
      })();
      if (partition % 2 === 0) await saved;
      return { read, rows };
    }
    const stage = { name: `stage ${index}`, partitions, inputs: parent && { parent } };
    if (index === stages.length - 1) return resultStage({ ...stage, run: rowsOf });
    const readers = Array.from({ length: stages[index + 1].partitions }, (_, reader) => reader);
    return mapStage({
      ...stage,
      run: async (task) => (await rowsOf(task)).rows.flatMap((row) => readers.map((reader) => [reader, row])),
    });
  }, undefined);
}

const tally = {};
const count = (name, by = 1) => {
  tally[name] = (tally[name] ?? 0) + by;
};
afterAll(() => console.log(tally));

function inject({ kind, pick }, live) {
  const { pid, directory } = [...live.values()][pick % live.size];
  if (kind.startsWith("SIG")) process.kill(pid, kind);
  else {
    const names = existsSync(directory)
      ? readdirSync(directory).filter((name) => name.endsWith(".shuffle"))
      : [];
    if (names.length === 0) return;
    const file = join(directory, names[pick % names.length]);
    if (kind === "delete") rmSync(file);
    else truncateSync(file, Math.floor((statSync(file).size * pick) / 1001));
  }
  count(kind);
  return kind;
}

/** Runs the job under its faults. An abort is checked here, and gives no results. */
async function underFaults(build, { stages, faults, ...limits }, directory) {
  const tasks = stages.reduce((sum, { partitions }) => sum + partitions, 0);
  const live = new Map();
  const timers = [];
  let finished = 0;
  let damagedFiles = 0;
  const onProgress = (event) => {
    if (event.type === "executorStarted") live.set(event.executor, event);
    if (event.type === "executorLost") live.delete(event.executor);
    if (event.type !== "taskFinished") return;
    for (const fault of faults.filter(({ percent }) => Math.floor((percent * tasks) / 100) === finished)) {
      const strike = () => {
        try {
          if (live.size > 0 && ["delete", "truncate"].includes(inject(fault, live))) damagedFiles++;
        } catch (error) {
          // The job has ended, and its executors and files are going.
          if (!["ESRCH", "ENOENT"].includes(error.code)) throw error;
        }
      };
      if (fault.delayMs === 0) strike();
      else timers.push(setTimeout(strike, fault.delayMs));
    }
    finished++;
  };
  const options = { ...limits, params: { stages, directory }, onProgress, heartbeatTimeoutMs: 1500 };
  const { results, error, eventsOf } = await run(build, options);
  timers.forEach(clearTimeout);

  count("executors lost", eventsOf("executorLost").length);
  count("fetch failures", eventsOf("fetchFailed").length);
  count(`${build.name}: ${error ? `aborted by ${error.failure?.kind}` : "finished"}`);
  if (!error) return results;
  const setting = { taskFailures: "maxTaskFailures", stageAttempts: "maxConsecutiveAttempts" }[
    error.failure?.kind
  ];
  expect(error.message).toContain(`reached ${setting} (${limits[setting]})`);
  // An abort has to be earned: every counted failure needs a fault behind it.
  const causes = eventsOf("executorLost").length + (setting === "maxTaskFailures" ? 0 : damagedFiles);
  expect(causes).toBeGreaterThanOrEqual(limits[setting]);
}

const SEEDS = Array.from({ length: JOBS }, (_, index) => index + 1);

test.each(SEEDS)("deterministic chaos job %i", async (seed) => {
  const [job] = fc.sample(chaosJob(2), { seed, numRuns: 1 });
  const faultFree = await run(hashes, { params: { stages: job.stages } });
  expect(faultFree.results).toHaveLength(job.stages.at(-1).partitions);
  const results = await underFaults(hashes, job);
  if (results) expect(results).toEqual(faultFree.results);
});

test.each(SEEDS)("chaos job %i with random keys", async (seed) => {
  const [job] = fc.sample(chaosJob(3), { seed, numRuns: 1 });
  const results = await underFaults(salted, job);
  const rows = Array.from({ length: 100 * job.stages[0].partitions }, (_, row) => row);
  if (results) expect(results.flat().sort((a, b) => a - b)).toEqual(rows);
});

test.each(SEEDS)("chaos job %i that writes files, in an order that varies", async (seed) => {
  const [job] = fc.sample(chaosJob(2), { seed, numRuns: 1 });
  const directory = temporaryDirectory();
  const results = await underFaults(files, job, directory);
  if (!results) return;
  const saved = job.stages.map(({ partitions }, index) =>
    Array.from({ length: partitions }, (_, partition) =>
      JSON.parse(readFileSync(`${directory}/${index}-${partition}`)),
    ),
  );
  const rows = Array.from({ length: 5 * job.stages[0].partitions }, (_, row) => row);
  for (const parts of saved) expect(parts.flat().sort((a, b) => a - b)).toEqual(rows);
  // Each file is that of the run which counted, down to its order.
  expect(saved.at(-1)).toEqual(results.map(({ rows }) => rows));
  for (const { read } of results) expect(read).toEqual(saved.at(-2).flat());
});
