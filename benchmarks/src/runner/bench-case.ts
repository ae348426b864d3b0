// The process in which one workload runs against one variant.
import { loadVariant } from "@stagelab/variants";
import { findWorkload, type Workload } from "../workloads/catalog.js";
import type { CaseRequest } from "./case-request.js";
import { forecastScanMs } from "./forecast.js";
import { answerParent } from "./fresh-process.js";
import { measure } from "./measure.js";

answerParent(async (request: CaseRequest) => {
  const subject = {
    variant: await loadVariant(request.variant),
    variantName: request.variant,
    tasks: request.tasks,
  };
  if (request.type === "timeline")
    return (await import("../report/incident-timeline.js")).recordIncident(subject);
  const workload = findWorkload(request.workload) as Workload;
  if (request.type === "measure") return measure(workload, subject, request.budgetMs);
  const { run } = await workload.load();
  return forecastScanMs(async (tasks) => (await run({ ...subject, tasks })).ms, request.tasks);
});
