import type { Patch } from "./patch.js";

/** The Spark releases that are modelled as variants, such as `spark-4.1.2`. */
export const RELEASES = ["2.4.1", "2.4.6", "3.5.5", "4.1.2", "4.3.0"] as const;
export type Release = (typeof RELEASES)[number];

export type Symptom =
  "hang" | "crash" | "wrong-result" | "abort" | "endless" | "leak" | "wasted-work" | "slow" | "error-lost";

export interface Fault {
  /** Also the name of its folder: `spark-NNNNN` where there is a ticket. */
  readonly id: string;
  readonly title: string;
  readonly symptom: Symptom;
  /** `recorded`: seen on a real release that has it. `source`: read from Spark's code and pull requests. */
  readonly evidence: "recorded" | "source";
  /** The first release that has it, if that is known and later than the oldest model. */
  readonly introducedIn?: string;
  /** This release and every later one have the fix. Absent while the fault is open. */
  readonly fixedIn?: string;
  /** For each older line that also got the fix, its first release with it: "3.5.6" for a fault that is fixed in 4.0.0. */
  readonly backportedTo?: readonly string[];
  /** The modelled releases that have it. */
  readonly releases: readonly Release[];
  /** How a user of a release that has it avoids it. */
  readonly workaround?: string;
  readonly buggy: Patch;
  readonly fixed: Patch;
  /** Earlier faults whose fixes this fault's code rewrote. A variant with one of those gets neither side of this one. */
  readonly follows?: readonly string[];
  /** Other faults that must be present for this one to show. Its buggy and fixed variants both have them. */
  readonly needs?: readonly string[];
  /** Any other behaviour of Spark at that time that the fault needs. It is applied to both of its variants. */
  readonly context?: Patch;
  /** The package that `fixed` comes from, such as `fix-pipe`. */
  readonly package?: `fix-${string}`;
  /** The built-in scenarios that show it. Every scenario file in its folder is built in. */
  readonly scenarios: readonly string[];
  /**
   * For a fault whose symptom later fixes hide: a scenario that still tells whether a newer release has lost this fix.
   * Only a scheduler without it launches `needlessTask` after the last step.
   */
  readonly telltale?: { readonly scenario: string; readonly needlessTask: string };
  /** The workload of `pnpm bench` that shows it. */
  readonly workload?: string;
}

const sortable = (version: string): string => version.replace(/\d+/g, (digits) => digits.padStart(4, "0"));

export const isBefore = (version: string, other: string): boolean => sortable(version) < sortable(other);

const lineOf = (version: string): string => version.split(".", 2).join(".");

type Fixes = Pick<Fault, "fixedIn" | "backportedTo">;

/** The first release with the fix on each line that got it, oldest first. */
export const fixesOf = ({ fixedIn, backportedTo = [] }: Fixes): string[] =>
  fixedIn === undefined ? [] : [...backportedTo, fixedIn];

export const hasFix = (fault: Fixes, release: string): boolean =>
  fixesOf(fault).some(
    (fix) => !isBefore(release, fix) && (fix === fault.fixedIn || lineOf(fix) === lineOf(release)),
  );

/** The smallest upgrade from this release that cures the fault. Without a release, it is `fixedIn`. */
export const nearestFix = (fault: Fixes, release: string | undefined): string | undefined =>
  fixesOf(fault).find((fix) => release !== undefined && isBefore(release, fix)) ?? fault.fixedIn;

export function defineFault(fault: Omit<Fault, "releases">): Fault {
  const has = (release: Release): boolean =>
    !isBefore(release, fault.introducedIn ?? "0") && !hasFix(fault, release);
  return { ...fault, releases: RELEASES.filter(has) };
}
