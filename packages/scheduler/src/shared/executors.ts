import { InputError } from "../api/errors.js";

export interface Executor {
  readonly index: number;
  readonly id: string;
  readonly host: string;
  readonly rack: string | undefined;
  /** False once the task scheduler has lost the executor. The DAG scheduler finds out later, and goes by epochs. */
  readonly alive: boolean;
  /** False once it is lost or decommissioning. As in Spark by default, its notice is forgotten when it is lost. */
  readonly takesTasks: boolean;
}

type Entry = { -readonly [Key in keyof Executor]: Executor[Key] };

/** Every executor that has ever registered. Lost ones are kept, since late results and map outputs still name them. */
export class Executors {
  private readonly byIndex: Entry[] = [];
  private readonly byId = new Map<string, Entry>();
  private readonly byHost = new Map<string, Executor[]>();

  add(id: string, host: string, rack: string | undefined): Executor {
    const known = this.byId.get(id);
    if (known) {
      if (known.alive) throw new InputError(`executor ${id} is already registered`);
      if (known.host !== host) throw new InputError(`executor ${id} was on host ${known.host}, not ${host}`);
      known.alive = known.takesTasks = true;
      return known;
    }
    const index = this.byIndex.length;
    const executor = { index, id, host, rack, alive: true, takesTasks: true };
    this.byIndex.push(executor);
    this.byId.set(id, executor);
    const neighbours = this.byHost.get(host);
    if (neighbours) neighbours.push(executor);
    else this.byHost.set(host, [executor]);
    return executor;
  }

  markLost({ index }: Executor): void {
    const executor = this.byIndex[index] as Entry;
    executor.alive = executor.takesTasks = false;
  }

  markDecommissioning({ index }: Executor): void {
    (this.byIndex[index] as Entry).takesTasks = false;
  }

  get size(): number {
    return this.byIndex.length;
  }

  /** `likely` is a guess at its number. If that is right, it saves a lookup. */
  named(id: string, likely = 0): Executor {
    const guess = this.byIndex[likely];
    return guess !== undefined && guess.id === id ? guess : this.lookUp(id);
  }

  private lookUp(id: string): Executor {
    const executor = this.byId.get(id);
    if (!executor) throw new InputError(`executor ${id} is not registered`);
    return executor;
  }

  living(id: string, likely = 0): Executor {
    const executor = this.named(id, likely);
    if (!executor.alive) throw new InputError(`executor ${id} is lost`);
    return executor;
  }

  at(index: number): Executor {
    return this.byIndex[index] as Executor;
  }

  takesTasks(id: string): boolean {
    return this.byId.get(id)?.takesTasks === true;
  }

  hostTakesTasks(host: string): boolean {
    return this.onHost(host).some(({ takesTasks }) => takesTasks);
  }

  /** As in Spark, a decommissioning executor still counts for its rack. */
  hasAliveInRack(name: string): boolean {
    return this.byIndex.some(({ alive, rack }) => alive && rack === name);
  }

  onHost(host: string): readonly Executor[] {
    return this.byHost.get(host) ?? [];
  }
}
