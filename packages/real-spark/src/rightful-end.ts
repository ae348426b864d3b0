import { type Fault, hasFix, RELEASES } from "@stagelab/faults";
import { type Playback, playScenario, refusedFeatures, type Scenario, tasksOf } from "@stagelab/simulator";
import { loadVariant } from "@stagelab/variants";

interface Abort {
  readonly job: number;
  readonly reason: string;
  /** The index of the step, or the number of steps if it came in the drain. */
  readonly step: number;
}

function abortsIn({ result: { jobs, outcome, steps } }: Playback, scenario: Scenario): Abort[] {
  return (jobs ?? [outcome]).flatMap((ending, job) => {
    if (ending.kind !== "aborted") return [];
    const step = steps.findIndex(({ jobsEnded, ended }) => (jobs ? jobsEnded?.includes(job) : ended));
    return { job, reason: ending.reason, step: step < 0 ? scenario.steps.length : step };
  });
}

/** The step at which a random partition succeeds for the second time. A wrong result is possible from there on. */
function secondRandomRun({ steps, stages }: Scenario): number | undefined {
  const seen = new Set<string>();
  const index = steps.findIndex(
    (step) =>
      step.op === "succeed" &&
      [...tasksOf(step.tasks)].some(
        ({ stage, partition }) =>
          stages[stage]?.output && seen.size === seen.add(`${stage}:${partition}`).size,
      ),
  );
  return index < 0 ? undefined : index;
}

const INJECTIONS = ["fail", "fetchFail"];

/** The steps whose failure was not injected, since their task was not running. */
const missedIn = ({ result }: Playback, { steps }: Scenario): number[] =>
  result.steps.flatMap(({ skipped }, index) =>
    skipped && INJECTIONS.includes(steps[index]?.op ?? "") ? index : [],
  );

/**
 * A run that lacks the fault's symptom shows a cure only if it got to the point where the symptom would come, and then
 * ended rightly. Returns why it does not. Whatever a known fix of the fault does is right too.
 */
export async function whyNoCure(
  fault: Fault,
  scenario: Scenario,
  run: Playback,
): Promise<string | undefined> {
  const { name, steps } = scenario;
  const fixes = [
    `${fault.id}-fixed`,
    ...RELEASES.filter((each) => hasFix(fault, each)).map((each) => `spark-${each}`),
  ];
  const cures = (await Promise.all(fixes.map((fix) => loadVariant(fix))))
    .filter((variant) => refusedFeatures(scenario, variant).length === 0)
    .map((variant) => playScenario(scenario, variant, { outputs: false }));
  const { kind } = run.result.outcome;
  if (kind === "hung" || kind === "crashed") return `Spark ${kind} in ${name} for another cause`;
  if (run.violation && run.violation.kind !== "retained")
    return `Spark broke the invariant ${run.violation.kind} in ${name}`;

  const point =
    (fault.symptom === "wrong-result" ? secondRandomRun(scenario) : undefined) ?? steps.length - 1;
  const known = cures.flatMap((cure) => abortsIn(cure, scenario));
  for (const { job, reason, step } of abortsIn(run, scenario)) {
    if (known.some((other) => other.job === job && other.reason === reason && other.step <= step)) continue;
    if (step < point)
      return `Spark aborted job ${job} at step ${step + 1} of ${name}, before the fault could show`;
    // The invariants have held an abort for task failures to its limit.
    if (reason !== "taskFailures" && !(reason === "indeterminate" && fault.symptom === "wrong-result"))
      return `Spark aborted job ${job} of ${name}, which has no need to fail`;
  }
  const missed = missedIn(run, scenario).find(
    (step) => !cures.some((cure) => missedIn(cure, scenario).includes(step)),
  );
  return missed === undefined
    ? undefined
    : `the task that should fail at step ${missed + 1} of ${name} was not running`;
}
