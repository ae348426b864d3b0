/** Formats partitions in the given order, joining consecutive ones into ranges: `158-265,423`. */
export function formatRanges(partitions: ArrayLike<number>): string {
  const runs: string[] = [];
  for (let start = 0, end = 0; start < partitions.length; start = ++end) {
    while (partitions[end + 1] === (partitions[end] as number) + 1) end++;
    runs.push(start === end ? `${partitions[start]}` : `${partitions[start]}-${partitions[end]}`);
  }
  return runs.join(",");
}
