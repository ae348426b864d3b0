import type { Scenario, Step } from "./schema.js";

/** A loopback address, from 127.0.0.11 for host 1. */
export function hostLabel(number: number): string {
  const address = 10 + number;
  return `127.${address >> 16}.${(address >> 8) & 255}.${address & 255}`;
}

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

/** The same script with executors numbered from 1 and every host a loopback address. Its result is the same. */
export function relabelled(scenario: Scenario): Scenario {
  const host = labeller(hostLabel);
  const executor = labeller(String);
  const place = <Place extends object>(
    item: Place & { host?: string; executor?: string; on?: string },
  ): Place => ({
    ...item,
    ...(item.host !== undefined && { host: host(item.host) }),
    ...(item.executor !== undefined && { executor: executor(item.executor) }),
    ...(item.on !== undefined && { on: executor(item.on) }),
  });
  return {
    ...scenario,
    executors: scenario.executors.map((each) => ({ id: executor(each.id), host: host(each.host) })),
    steps: scenario.steps.map((step) => place<Step>(step)),
    stages: scenario.stages.map((stage) => ({
      ...stage,
      prefs: stage.prefs && mapEntries(stage.prefs, (partition, places) => [partition, places.map(place)]),
    })),
    racks: scenario.racks && mapEntries(scenario.racks, (name, rack) => [host(name), rack]),
  };
}
