import { InputError } from "./errors.js";

export interface Settings {
  /** `spark.task.maxFailures` */
  readonly maxTaskFailures: number;
  /** `spark.stage.maxConsecutiveAttempts` */
  readonly maxConsecutiveAttempts: number;
  /** `spark.shuffle.service.enabled`: map outputs outlive their executor. */
  readonly shuffleService: boolean;
  /** `spark.files.fetchFailure.unRegisterOutputOnHost`. Needs the shuffle service. */
  readonly unregisterHostOnFetchFailure: boolean;
  /** The rack of each host that has one. */
  readonly racks: ReadonlyMap<string, string>;
}

export type SettingsInput = { readonly [Key in keyof Settings]?: Settings[Key] | undefined };

const NO_RACKS: ReadonlyMap<string, string> = new Map();

function limit(name: string, value = 4): number {
  if (Number.isInteger(value) && value >= 1) return value;
  throw new InputError(`${name} must be a whole number of 1 or more, not ${value}`);
}

/** Fills in Spark's defaults. */
export function resolveSettings(input: SettingsInput = {}): Settings {
  return {
    maxTaskFailures: limit("maxTaskFailures", input.maxTaskFailures),
    maxConsecutiveAttempts: limit("maxConsecutiveAttempts", input.maxConsecutiveAttempts),
    shuffleService: input.shuffleService ?? false,
    unregisterHostOnFetchFailure: input.unregisterHostOnFetchFailure ?? false,
    racks: input.racks ?? NO_RACKS,
  };
}
