import { InputError } from "./errors.js";

export const NEVER = -1;

export interface Executor {
  readonly index: number;
  readonly id: string;
  readonly host: string;
  readonly rack: string | undefined;
  /** As the task scheduler knows it. The DAG scheduler knows only the epochs. */
  alive: boolean;
  failedEpoch: number;
  filesLostEpoch: number;
}

/** Every executor that has registered. A lost one stays, since results and outputs may still name it. */
export class Executors {
  private readonly byIndex: Executor[] = [];
  private readonly byId = new Map<string, Executor>();
  private readonly byHost = new Map<string, Executor[]>();

  add(id: string, host: string, rack: string | undefined): Executor {
    const known = this.byId.get(id);
    if (known) {
      if (known.alive) throw new InputError(`executor ${id} is already registered`);
      if (known.host !== host) throw new InputError(`executor ${id} was on host ${known.host}, not ${host}`);
      known.alive = true;
      return known;
    }
    const index = this.byIndex.length;
    const executor = { index, id, host, rack, alive: true, failedEpoch: NEVER, filesLostEpoch: NEVER };
    this.byIndex.push(executor);
    this.byId.set(id, executor);
    const neighbours = this.byHost.get(host);
    if (neighbours) neighbours.push(executor);
    else this.byHost.set(host, [executor]);
    return executor;
  }

  named(id: string): Executor {
    const executor = this.byId.get(id);
    if (!executor) throw new InputError(`executor ${id} is not registered`);
    return executor;
  }

  living(id: string): Executor {
    const executor = this.named(id);
    if (!executor.alive) throw new InputError(`executor ${id} is lost`);
    return executor;
  }

  at(index: number): Executor {
    return this.byIndex[index] as Executor;
  }

  onHost(host: string): readonly Executor[] {
    return this.byHost.get(host) ?? [];
  }
}
