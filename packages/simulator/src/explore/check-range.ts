import { InputError } from "@stagelab/scheduler";

export function checkRange(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new InputError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
}
