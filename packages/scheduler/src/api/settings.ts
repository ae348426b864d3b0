import { checkRange, InputError } from "./errors.js";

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
  /** `spark.locality.wait`. Spark's default is 3,000. Here it is 0, so that a driver need not report the time. */
  readonly localityWaitMs: number;
  /** `spark.speculation` */
  readonly speculation: boolean;
  /** `spark.speculation.quantile` and `spark.speculation.multiplier`. If undefined, the variant's defaults apply. */
  readonly speculationQuantile: number | undefined;
  readonly speculationMultiplier: number | undefined;
  /** `spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch`, for the variants that have it. */
  readonly checksumRetry: boolean;
  /** `spark.stage.ignoreDecommissionFetchFailure`, for the variants that have it. If undefined, the variant's default applies. */
  readonly ignoreDecommissionFetchFailure: boolean | undefined;
}

export type SettingsInput = { readonly [Key in keyof Settings]?: Settings[Key] | undefined };

const NO_RACKS: ReadonlyMap<string, string> = new Map();

function refuse(name: string, needed: string, value: unknown): never {
  throw new InputError(`${name} must be ${needed}, not ${String(value)}`);
}

const limit = (name: string, value = 4): number =>
  Number.isInteger(value) && value >= 1 ? value : refuse(name, "a whole number of 1 or more", value);

const flag = (name: string, value = false): boolean =>
  typeof value === "boolean" ? value : refuse(name, "true or false", value);

const factor = (name: string, value: number | undefined, most: number): number | undefined =>
  value === undefined || (typeof value === "number" && value >= 0 && value <= most)
    ? value
    : refuse(name, `a number from 0 to ${most}`, value);

/** Fills in the defaults, and refuses a setting that does not exist. */
export function resolveSettings(input: SettingsInput = {}): Settings {
  const { racks = NO_RACKS, ignoreDecommissionFetchFailure: ignore } = input;
  const settings: Settings = {
    maxTaskFailures: limit("maxTaskFailures", input.maxTaskFailures),
    maxConsecutiveAttempts: limit("maxConsecutiveAttempts", input.maxConsecutiveAttempts),
    shuffleService: flag("shuffleService", input.shuffleService),
    unregisterHostOnFetchFailure: flag("unregisterHostOnFetchFailure", input.unregisterHostOnFetchFailure),
    racks: racks instanceof Map ? racks : refuse("racks", "a Map from host to rack", racks),
    localityWaitMs: checkRange("localityWaitMs", input.localityWaitMs ?? 0, 0),
    speculation: flag("speculation", input.speculation),
    speculationQuantile: factor("speculationQuantile", input.speculationQuantile, 1),
    speculationMultiplier: factor("speculationMultiplier", input.speculationMultiplier, 1e9),
    checksumRetry: flag("checksumRetry", input.checksumRetry),
    ignoreDecommissionFetchFailure:
      ignore === undefined ? undefined : flag("ignoreDecommissionFetchFailure", ignore),
  };
  for (const name in input) {
    if (Object.hasOwn(settings, name)) continue;
    throw new InputError(`${name} is not a setting. The settings are ${Object.keys(settings).join(", ")}`);
  }
  return settings;
}
