import { formatTasks, type Scenario, type Step, tasksOf } from "@stagelab/simulator";

function labeller(labelOf: (count: number) => string): (name: string) => string {
  const labels = new Map<string, string>();
  return (name) => {
    const label = labels.get(name) ?? labelOf(labels.size + 1);
    labels.set(name, label);
    return label;
  };
}

const mapEntries = <Value>(
  record: Record<string, Value>,
  change: (key: string, value: Value) => [string, Value],
): Record<string, Value> => Object.fromEntries(Object.entries(record).map((entry) => change(...entry)));

/**
 * The same script in the form that is safe to give to Spark. Every host becomes a loopback address, so nothing
 * can be contacted, and every executor a number, since Spark gives names such as `driver` a meaning.
 * A result names neither, so it needs no translating back.
 */
export function relabel(scenario: Scenario): Scenario {
  const host = labeller((count) => `127.${count >> 16}.${(count >> 8) & 255}.${count & 255}`);
  const executor = labeller(String);
  const place = <Place extends object>(item: Place & { host?: string; executor?: string }): Place => ({
    ...item,
    ...(item.host !== undefined && { host: host(item.host) }),
    ...(item.executor !== undefined && { executor: executor(item.executor) }),
  });
  const tidy = (step: Step): Step =>
    "tasks" in step ? { ...step, tasks: formatTasks([...tasksOf(step.tasks)]).join() } : step;

  return {
    ...scenario,
    executors: scenario.executors.map((each) => ({ id: executor(each.id), host: host(each.host) })),
    stages: scenario.stages.map((stage) => ({
      ...stage,
      prefs: stage.prefs && mapEntries(stage.prefs, (partition, places) => [partition, places.map(place)]),
    })),
    racks: scenario.racks && mapEntries(scenario.racks, (name, rack) => [host(name), rack]),
    steps: scenario.steps.map((step) => place<Step>(tidy(step))),
  };
}
