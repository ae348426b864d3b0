// Searches for each fault, buggy against fixed, from ten seeds, and prints the table in docs/explore.md.
// Arguments name the faults to search; by default all that a schedule can show. Exits 1 if a search finds nothing.
import { availableParallelism } from "node:os";
import { faultNamed, faults } from "@stagelab/faults";
import { formatCount } from "@stagelab/scheduler";
import { explore } from "@stagelab/simulator";

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** As the command does by default, but it stops at the first finding. */
async function search(id: string, seed: number): Promise<{ schedules: number; seconds: number }> {
  const stop = new AbortController();
  const { findings, seconds } = await explore(`${id}-buggy`, {
    against: `${id}-fixed`,
    seed,
    jobs: availableParallelism(),
    signal: stop.signal,
    onProgress: (_runs, _total, found) => found > 0 && stop.abort(),
  });
  return { schedules: Math.min(...findings.map(({ foundAfter }) => foundAfter)), seconds };
}

const named = process.argv.slice(2).map(faultNamed);
const chosen =
  named.length > 0 ? named : faults.filter(({ symptom }) => symptom !== "slow" && symptom !== "error-lost");
const shown = (schedules = Infinity): string =>
  schedules === Infinity ? "not found" : formatCount(schedules);

console.log("| Fault | Symptom | Fewest | Median | Most |\n|---|---|--:|--:|--:|");
let slowest = { id: "", seconds: 0 };
for (const { id, symptom } of chosen) {
  const counts: number[] = [];
  for (const seed of SEEDS) {
    const { schedules, seconds } = await search(id, seed);
    counts.push(schedules);
    if (seconds > slowest.seconds) slowest = { id, seconds };
  }
  counts.sort((a, b) => a - b);
  if (counts.includes(Infinity)) process.exitCode = 1;
  console.log(
    `| \`${id}\` | ${symptom} | ${[counts[0], counts[SEEDS.length / 2], counts.at(-1)].map(shown).join(" | ")} |`,
  );
}
console.log(
  `\nThe slowest search, of ${slowest.id}, took ${slowest.seconds.toFixed(1)} s with its shrinking.`,
);
