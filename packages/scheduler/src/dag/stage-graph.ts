import { InputError } from "../api/errors.js";
import type { JobSpec, StageSpec } from "../api/events.js";
import type { Context } from "../shared/context.js";
import { EMPTY } from "../shared/small-set.js";
import { JobGraph } from "./job-graph.js";
import { MapOutputs } from "./map-outputs.js";
import { type Job, Stage } from "./stage.js";

export const bySerial = (a: Stage, b: Stage): number => a.serial - b.serial;

/** The active jobs, the stages that they share, and the map outputs of those stages. */
export class StageGraph {
  readonly jobs = new Map<number, Job>();
  readonly stages = new Map<number, Stage>();
  readonly outputs = new Map<number, MapOutputs>();
  /** The stages whose outputs outlive their jobs. */
  private readonly kept = new Set<number>();
  private jobsSeen = 0;
  private stagesSeen = 0;

  constructor(private readonly context: Context) {}

  /** Throws an `InputError`, before changing anything, if the job is invalid. */
  addJob(spec: JobSpec): Job {
    if (this.jobs.has(spec.id)) throw new InputError(`job ${spec.id} is already active`);
    const graph = new JobGraph(spec);
    const specAt = (place: number): StageSpec => spec.stages[place] as StageSpec;
    const resultPlace = spec.mapStageOnly ? -1 : spec.stages.length - 1;
    let sharesAny = false;
    for (const place of graph.needed) {
      if (this.checkShared(spec.id, specAt(place), place === resultPlace)) sharesAny = true;
    }

    const stages = new Array<Stage>(graph.needed.length);
    const job: Job = {
      id: spec.id,
      serial: this.jobsSeen++,
      stages,
      holdsResults: spec.holdsResults === true,
    };
    const byPlace = new Array<Stage>(spec.stages.length);
    const parentNamed = (id: number): Stage => byPlace[graph.placeOf(id) as number] as Stage;
    graph.needed.forEach((place, at) => {
      const stageSpec = specAt(place);
      let stage = sharesAny ? this.stages.get(stageSpec.id) : undefined;
      if (!stage) {
        const outputs = place === resultPlace ? undefined : this.outputsFor(stageSpec, sharesAny);
        // New stages are numbered in the order that the job lists them, whatever order they are built in.
        const serial = this.stagesSeen + place;
        stage = this.createStage(
          stageSpec,
          serial,
          job,
          stageSpec.parents?.map(parentNamed) ?? EMPTY,
          outputs,
        );
      }
      if (stage.outputs && stageSpec.keepOutputs) this.kept.add(stage.id);
      stage.addJob(job);
      stages[at] = byPlace[place] = stage;
    });
    this.stagesSeen += spec.stages.length;
    this.jobs.set(job.id, job);
    return job;
  }

  isActive(job: Job): boolean {
    return this.jobs.get(job.id) === job;
  }

  /** Returns the stages that no other job needs. */
  removeJob(job: Job): Stage[] {
    this.jobs.delete(job.id);
    for (const stage of job.stages) stage.removeJob(job);
    const gone = job.stages.filter((stage) => stage.isGone);
    if (this.context.barrierStages > 0)
      this.context.barrierStages -= gone.filter(({ barrier }) => barrier).length;
    // Deleting a large map's entries one by one rehashes it many times, so clear it where possible.
    const noneIsLeft = gone.length === this.stages.size;
    if (noneIsLeft) this.stages.clear();
    else for (const { id } of gone) this.stages.delete(id);
    if (noneIsLeft && this.kept.size === 0) this.outputs.clear();
    else for (const { id } of gone) if (!this.kept.has(id)) this.outputs.delete(id);
    return gone;
  }

  releaseOutputs(stage: number): void {
    this.kept.delete(stage);
    if (!this.stages.has(stage)) this.outputs.delete(stage);
  }

  /** Spark's `stageDependsOn`: whether the job reaches `target` without passing a stage that has all its outputs. */
  dependsOn(job: Job, target: Stage): boolean {
    const reached = new Set(job.stages.slice(-1));
    for (const stage of reached) {
      if (stage === target) return true;
      for (const parent of stage.parents) if (!parent.isAvailable) reached.add(parent);
    }
    return false;
  }

  /** Returns whether the stage or its outputs exist already. Throws if they do and the new job cannot share them. */
  private checkShared(job: number, spec: StageSpec, isResult: boolean): boolean {
    const active = this.stages.get(spec.id);
    const outputs = this.outputs.get(spec.id);
    if (!active && !outputs) return false;
    if (isResult || !outputs) {
      throw new InputError(`job ${job}: stage ${spec.id} is in use, and a result stage cannot be shared`);
    }
    const parents = new Set(spec.parents);
    const sameParents =
      !active ||
      (active.parents.length === parents.size && active.parents.every(({ id }) => parents.has(id)));
    if (outputs.partitions !== spec.partitions || !sameParents) {
      throw new InputError(`job ${job}: stage ${spec.id} is in use with other partitions or parents`);
    }
    return true;
  }

  private outputsFor({ id, partitions }: StageSpec, mayExist: boolean): MapOutputs {
    const outputs = (mayExist && this.outputs.get(id)) || new MapOutputs(id, partitions);
    this.outputs.set(id, outputs);
    return outputs;
  }

  private createStage(
    spec: StageSpec,
    serial: number,
    job: Job,
    parents: readonly Stage[],
    outputs: MapOutputs | undefined,
  ): Stage {
    const { policy, settings } = this.context;
    const isSorted = parents.every(
      (parent, at) => at === 0 || bySerial(parents[at - 1] as Stage, parent) < 0,
    );
    const distinct = isSorted ? parents : [...new Set(parents)].sort(bySerial);
    const stage = new Stage(spec, serial, job, distinct, outputs, policy.stageAttempts(settings));
    this.stages.set(spec.id, stage);
    if (stage.barrier) this.context.barrierStages++;
    return stage;
  }
}
