import { InputError } from "../api/errors.js";
import type { JobSpec, StageSpec } from "../api/events.js";
import type { Context } from "../shared/context.js";
import { neededStages } from "./job-graph.js";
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

  /** Changes nothing if the job is refused. */
  addJob(spec: JobSpec): Job {
    if (this.jobs.has(spec.id)) throw new InputError(`job ${spec.id} is already active`);
    const needed = neededStages(spec);
    const result = spec.mapStageOnly ? undefined : needed.at(-1);
    for (const stage of needed) this.checkShareable(spec.id, stage, stage === result);

    const job: Job = {
      id: spec.id,
      serial: this.jobsSeen++,
      stages: [],
      holdsResults: spec.holdsResults === true,
    };
    // New stages are numbered in the order that the job lists them, whatever order they are built in.
    const serials = new Map<number, number>();
    for (const stage of spec.stages) serials.set(stage.id, this.stagesSeen++);
    for (const stageSpec of needed) {
      const stage =
        this.stages.get(stageSpec.id) ??
        this.createStage(stageSpec, serials.get(stageSpec.id) as number, job, stageSpec === result);
      if (stage.outputs && stageSpec.keepOutputs) this.kept.add(stage.id);
      stage.addJob(job);
      job.stages.push(stage);
    }
    this.jobs.set(job.id, job);
    return job;
  }

  isActive(job: Job): boolean {
    return this.jobs.get(job.id) === job;
  }

  /** Returns the stages that no other job needs. */
  removeJob(job: Job): Stage[] {
    this.jobs.delete(job.id);
    const gone: Stage[] = [];
    for (const stage of job.stages) {
      stage.removeJob(job);
      if (!stage.isGone) continue;
      gone.push(stage);
      this.stages.delete(stage.id);
      if (!this.kept.has(stage.id)) this.outputs.delete(stage.id);
    }
    return gone;
  }

  releaseOutputs(stage: number): void {
    this.kept.delete(stage);
    if (!this.stages.has(stage)) this.outputs.delete(stage);
  }

  /** Whether the job's final stage is reached from `target` through stages that all lack outputs. */
  dependsOn(job: Job, target: Stage): boolean {
    const reached = new Set(job.stages.slice(-1));
    for (const stage of reached) {
      if (stage === target) return true;
      for (const parent of stage.parents) if (!parent.isAvailable) reached.add(parent);
    }
    return false;
  }

  private checkShareable(job: number, spec: StageSpec, isResult: boolean): void {
    const active = this.stages.get(spec.id);
    const outputs = this.outputs.get(spec.id);
    if (!active && !outputs) return;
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
  }

  private createStage(spec: StageSpec, serial: number, job: Job, isResult: boolean): Stage {
    const parents = (spec.parents ?? []).map((id) => this.stages.get(id) as Stage);
    const outputs = isResult
      ? undefined
      : (this.outputs.get(spec.id) ?? new MapOutputs(spec.id, spec.partitions, spec.parents ?? []));
    if (outputs) this.outputs.set(spec.id, outputs);
    const { policy, settings } = this.context;
    const distinct = parents.length > 1 ? [...new Set(parents)].sort(bySerial) : parents;
    const stage = new Stage(spec, serial, job, distinct, outputs, policy.stageAttempts(settings));
    this.stages.set(spec.id, stage);
    return stage;
  }
}
