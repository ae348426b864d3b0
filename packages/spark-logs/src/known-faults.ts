import type { Finding } from "./analysis/findings.js";

/** Adds each known hang's title, workaround and cure from the catalogue, which is loaded only if there is one. */
export async function withCatalogue(findings: readonly Finding[]): Promise<readonly Finding[]> {
  if (!findings.some(({ fault }) => fault)) return findings;
  const { faults } = await import("@stagelab/faults");
  return findings.map((finding) => {
    const fault = faults.find(({ id }) => id === finding.fault);
    if (!fault) return finding;
    const { id, title, workaround, fixedIn } = fault;
    const advice = [
      fixedIn
        ? `Upgrade to Spark ${fixedIn} or later.`
        : "An upgrade will not cure it: no release that was tested has a fix.",
      ...(/cancel the job/i.test(workaround ?? "") ? [] : finding.advice),
      ...(workaround ? [`Workaround: ${workaround}`] : []),
    ];
    return { ...finding, cause: `Spark's fault ${id}: ${title}. ${finding.cause}`, advice };
  });
}
