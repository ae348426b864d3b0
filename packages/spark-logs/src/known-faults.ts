import type { Finding } from "./analysis/findings.js";

/** Adds each known fault's title, workaround and cure from the catalogue, which is loaded only if there is one. */
export async function withCatalogue(
  findings: readonly Finding[],
  release: string | undefined,
): Promise<readonly Finding[]> {
  if (!findings.some(({ fault }) => fault)) return findings;
  const { faults, nearestFix } = await import("@stagelab/faults");
  return findings.map((finding) => {
    const fault = faults.find(({ id }) => id === finding.fault);
    if (!fault) return finding;
    const { id, title, workaround } = fault;
    const cure = nearestFix(fault, release);
    const own = /cancel the job/i.test(workaround ?? "") ? [] : finding.advice;
    const upgrade = cure
      ? `Upgrade to Spark ${cure}${cure === fault.fixedIn ? "" : `, or to ${fault.fixedIn}`} or later.`
      : "An upgrade will not cure it: no release that was tested has a fix.";
    const advice = [
      // Data that may be wrong cannot wait for an upgrade.
      ...(finding.kind === "mixed-runs" ? [...own, upgrade] : [upgrade, ...own]),
      ...(workaround ? [`Workaround: ${workaround}`] : []),
    ];
    return { ...finding, cause: `Spark's fault ${id}: ${title}. ${finding.cause}`, advice };
  });
}
