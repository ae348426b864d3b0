import type { Scenario, Step } from "../scenario/schema.js";
import { hostLabel } from "./world.js";

/** Numbers executors and hosts from 1 again, once shrinking has removed some. */
export function renumbered(scenario: Scenario): Scenario {
  const labeller = (label: (number: number) => string): ((old: string) => string) => {
    const labels = new Map<string, string>();
    return (old) => labels.get(old) ?? (labels.set(old, label(labels.size + 1)).get(old) as string);
  };
  const id = labeller(String);
  const host = labeller(hostLabel);
  const place = <Place extends object>(
    old: Place & { executor?: string | undefined; host?: string },
  ): Place => ({
    ...old,
    ...(old.executor !== undefined && { executor: id(old.executor) }),
    ...(old.host !== undefined && { host: host(old.host) }),
  });

  const executors = scenario.executors.map((executor) => ({
    id: id(executor.id),
    host: host(executor.host),
  }));
  const steps = scenario.steps.map((step) => place<Step>(step));
  const stages = scenario.stages.map(({ prefs, ...stage }) => {
    const moved = Object.entries(prefs ?? {}).map(([partition, places]) => [partition, places.map(place)]);
    return prefs ? { ...stage, prefs: Object.fromEntries(moved) } : stage;
  });
  const racks =
    scenario.racks &&
    Object.fromEntries(Object.entries(scenario.racks).map(([old, rack]) => [host(old), rack]));
  return { ...scenario, executors, steps, stages, racks };
}
