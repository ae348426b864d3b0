export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

/** Exact to a microsecond, so that the ticks of a magnified axis stay distinct. */
export function formatMs(ms: number): string {
  if (ms === 0) return "0";
  if (ms < SECOND) return `${Number(ms.toFixed(3))} ms`;
  const parts = [
    [Math.floor(ms / HOUR), "h"],
    [Math.floor((ms % HOUR) / MINUTE), "min"],
    [Number(((ms % MINUTE) / SECOND).toFixed(6)), "s"],
  ] as const;
  return parts.flatMap(([amount, unit]) => (amount > 0 ? `${amount} ${unit}` : [])).join(" ");
}
