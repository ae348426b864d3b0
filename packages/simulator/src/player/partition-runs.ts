/** A set of partitions that can be written as ranges without a pass over the stage. */
export class PartitionRuns {
  private readonly members = new Set<number>();
  /** Each partition that differs from the one before it. */
  private readonly edges = new Set<number>();

  set(partition: number, isMember: boolean): void {
    if (this.members.has(partition) === isMember) return;
    toggle(this.members, partition);
    toggle(this.edges, partition);
    toggle(this.edges, partition + 1);
  }

  toString(): string {
    const edges = Int32Array.from(this.edges).sort();
    const runs: string[] = [];
    for (let at = 0; at < edges.length; at += 2) {
      const [first, last] = [edges[at] as number, (edges[at + 1] as number) - 1];
      runs.push(first === last ? `${first}` : `${first}-${last}`);
    }
    return runs.join(",");
  }
}

function toggle(set: Set<number>, item: number): void {
  if (!set.delete(item)) set.add(item);
}
