// The process in which one contender is measured.
import { answerParent, sample, singleSample } from "@stagelab/benchmarks";
import type { Comparison, Contender } from "./comparison.js";
import { comparisons } from "./comparisons.js";
import type { PeerRequest } from "./run-comparison.js";

const BUDGET_MS = { usual: 2000, quick: 50 };

answerParent(async ({ comparison, contender, quick, sparks }: PeerRequest) => {
  const { contenders, size, smallSize, unit } = comparisons(sparks).find(
    ({ name }) => name === comparison,
  ) as Comparison;
  const { run, computed, takesMinutes } = contenders.find(({ name }) => name === contender) as Contender;
  const measure = () => run(quick ? smallSize : size);
  if (computed) return singleSample(await measure());
  if (!quick) await run(smallSize);
  if (takesMinutes) return singleSample(await measure());
  const budgetMs = quick ? BUDGET_MS.quick : BUDGET_MS.usual;
  // Memory does not depend on warm code.
  if (unit !== "ms") return sample(measure, budgetMs, Number.POSITIVE_INFINITY);
  await measure();
  // However long its first run took, a peer gets a whole warm-up.
  return sample(measure, budgetMs, 0);
});
