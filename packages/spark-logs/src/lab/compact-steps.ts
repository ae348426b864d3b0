import { formatTasks, type Step, tasksOf } from "@stagelab/simulator";

/** Joins each run of offers to one executor, and each run of successes, into as few steps as will hold it. */
export function compacted(steps: readonly Step[]): Step[] {
  const joined: Step[] = [];
  let successes: string[] = [];
  const flush = (): void => {
    for (const tasks of formatTasks(successes.flatMap((list) => [...tasksOf(list)])))
      joined.push({ op: "succeed", tasks });
    successes = [];
  };
  for (const step of steps) {
    if (step.op === "succeed" && step.on === undefined) {
      successes.push(step.tasks);
      continue;
    }
    flush();
    const last = joined.at(-1);
    if (
      step.op === "offer" &&
      last?.op === "offer" &&
      !last.executors &&
      !step.executors &&
      last.executor === step.executor
    )
      last.cores += step.cores;
    else joined.push({ ...step });
  }
  flush();
  return joined;
}
