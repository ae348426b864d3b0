import type { Scenario, Step } from "./schema.js";

/** The loopback address of a host: 127.0.0.11 for host 1, 127.0.0.12 for host 2, and so on. */
export function hostLabel(number: number): string {
  const address = 10 + number;
  return `127.${address >> 16}.${(address >> 8) & 255}.${address & 255}`;
}

function labeller(labelOf: (count: number) => string, keeps?: RegExp): (name: string) => string {
  const labels = new Map<string, string>();
  const taken = new Set<string>();
  let count = 0;
  return (name) => {
    let label = labels.get(name);
    if (label !== undefined) return label;
    for (label = keeps?.test(name) ? name : labelOf(++count); taken.has(label); ) label = labelOf(++count);
    labels.set(name, label);
    taken.add(label);
    return label;
  };
}

const mapEntries = <Value>(
  record: Record<string, Value>,
  change: (key: string, value: Value) => [string, Value],
): Record<string, Value> => Object.fromEntries(Object.entries(record).map((entry) => change(...entry)));

/** Numbers executors from 1 and gives each host a loopback address, in the order in which they come up. */
export class Labels {
  readonly host: (name: string) => string;
  readonly executor: (name: string) => string;

  /** With `keepsValidNames`, names like "3" and "127.0.0.12" are kept, so their order in Spark's hash tables is too. */
  constructor(keepsValidNames = false) {
    this.host = labeller(hostLabel, keepsValidNames ? /^127\.0\.0\.[1-9]\d$/ : undefined);
    this.executor = labeller(String, keepsValidNames ? /^[1-9]\d{0,5}$/ : undefined);
  }

  readonly place = <Place extends object>(
    item: Place & {
      host?: string;
      executor?: string | undefined;
      on?: string;
      to?: string;
      executors?: Record<string, number> | undefined;
    },
  ): Place => ({
    ...item,
    ...(item.host !== undefined && { host: this.host(item.host) }),
    ...(item.executor !== undefined && { executor: this.executor(item.executor) }),
    ...(item.on !== undefined && { on: this.executor(item.on) }),
    ...(item.to !== undefined && { to: this.executor(item.to) }),
    ...(item.executors && {
      executors: mapEntries(item.executors, (id, cores) => [this.executor(id), cores]),
    }),
  });
}

/** The scenario with its executors and hosts renamed by `Labels`. It plays in the same way. */
export function relabelled(scenario: Scenario): Scenario {
  const { host, executor, place } = new Labels();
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
