import { costOf, distinct, type Growth, type Result } from "./results.js";

export interface Point {
  readonly tasks: number;
  readonly ms: number;
}

export function pointsOf(results: readonly Result[], workload: string, variant: string): Point[] {
  return results
    .flatMap((result) => {
      const cost = result.workload === workload && result.variant === variant && costOf(result);
      return cost ? [{ tasks: result.tasks, ms: cost.medianMs }] : [];
    })
    .sort((a, b) => a.tasks - b.tasks);
}

/** The slope of the least-squares line through log(time) against log(tasks). It needs two sizes. */
export function fitExponent(points: readonly Point[]): number {
  const centre = points.reduce((sum, { tasks }) => sum + Math.log(tasks), 0) / points.length;
  let covariance = 0;
  let variance = 0;
  for (const { tasks, ms } of points) {
    covariance += (Math.log(tasks) - centre) * Math.log(ms);
    variance += (Math.log(tasks) - centre) ** 2;
  }
  return covariance / variance;
}

export function fitGrowth(results: readonly Result[]): Growth[] {
  return distinct(results.map((result) => result.workload)).flatMap((workload) =>
    distinct(results.map((result) => result.variant)).flatMap((variant) => {
      const points = pointsOf(results, workload, variant);
      return points.length < 2 ? [] : [{ workload, variant, exponent: fitExponent(points) }];
    }),
  );
}
