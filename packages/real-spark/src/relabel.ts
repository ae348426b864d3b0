import { formatTasks, relabelled, type Scenario, type Step, tasksOf } from "@stagelab/simulator";

const withPlainTaskList = (step: Step): Step =>
  "tasks" in step ? { ...step, tasks: formatTasks([...tasksOf(step.tasks)]).join() } : step;

/**
 * The same script in the form that is safe to give to Spark. Every host becomes a loopback address, so nothing
 * can be contacted, and every executor a number, since Spark gives names such as `driver` a meaning.
 * A result names neither, so it needs no translating back.
 */
export const relabel = (scenario: Scenario): Scenario =>
  relabelled({ ...scenario, steps: scenario.steps.map(withPlainTaskList) });
