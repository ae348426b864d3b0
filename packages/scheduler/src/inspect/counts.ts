/** Formats a count with commas: `200,000`. */
export const formatCount = (count: number): string => count.toLocaleString("en-US");

/** `1 task`, `200,000 tasks`. */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${formatCount(count)} ${count === 1 ? noun : plural}`;
