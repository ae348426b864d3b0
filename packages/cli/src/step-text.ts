import { counted } from "@stagelab/scheduler";
import { coresIn, type Step } from "@stagelab/simulator";

const MAX_LIST_LENGTH = 120;

/** A task list, cut at a comma if it is long. */
export function shortened(list: string): string {
  return list.length <= MAX_LIST_LENGTH ? list : `${list.slice(0, list.lastIndexOf(",", MAX_LIST_LENGTH))},…`;
}

export function describeStep(step: Step): string {
  const copy = "on" in step && step.on !== undefined ? ` on executor ${step.on}` : "";
  switch (step.op) {
    case "offer":
      return `offer ${
        coresIn(step)
          .map(([executor, cores]) => `${counted(cores, "core")} on executor ${executor}`)
          .join(" and ") || "no cores"
      }${step.allFree ? " (all that are free)" : ""}`;
    case "killed":
      return `${shortened(step.tasks)}${copy} ends as killed`;
    case "die":
      return `executor ${step.executor} dies, unknown to the driver`;
    case "advance":
      return `advance the clock ${step.ms} ms`;
    case "succeed":
    case "fail":
      return `${step.op} ${shortened(step.tasks)}${copy}`;
    case "fetchFail": {
      const output =
        step.executor === undefined
          ? `the metadata of stage ${step.mapStage}`
          : `output ${step.mapStage}:${step.mapPartition} from executor ${step.executor}`;
      return `${shortened(step.tasks)}${copy} cannot fetch ${output}`;
    }
    case "lose":
      return `lose executor ${step.executor}${step.reason ? ` (${step.reason})` : ""}`;
    case "decommission":
      return `decommission executor ${step.executor}`;
    case "migrate":
      return `migrate the shuffle files of executor ${step.executor} to ${step.to}`;
    case "add":
      return `add executor ${step.executor} on ${step.host}`;
    case "removeWorker":
      return `remove the worker on ${step.host}`;
    case "resubmit":
      return "fire the resubmit timer";
    case "pause":
    case "resume":
      return `${step.op} the ${step.queue} queue`;
    case "submit":
    case "cancel":
      return `${step.op} job ${step.job ?? 0}`;
  }
}
