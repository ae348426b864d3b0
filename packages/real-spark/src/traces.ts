/** What a wide trace may draw beyond jobs, locality, losses, limits and pauses. */
export const TRACE_FEATURES = [
  "speculation",
  "locality-wait",
  "map-stage-jobs",
  "deaths",
  "kills",
  "random-output",
  "undeclared-output",
  "checksums",
] as const;

export type TraceFeature = (typeof TRACE_FEATURES)[number];

/** A scenario for the recorder to make up, choosing each step from what Spark can do just then. */
export interface TraceRequest {
  readonly generator: "basic" | "wide";
  readonly seed: number;
  readonly faults: readonly [fewest: number, most: number];
  /** Those that the build lacks are left out. */
  readonly features: readonly TraceFeature[];
}
