// A function cannot be sent to an executor, so the executor loads the job's module and finds the same job there.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "@stagelab/scheduler/errors";
import { IN_EXECUTOR } from "../protocol/messages.js";

interface DefinedJob {
  readonly module: string | URL;
  readonly build: (params: never) => unknown;
}

export interface JobIdentity {
  readonly path: string;
  /** The text of its `build`, and how many of the module's jobs with that text came before it. */
  readonly source: string;
  readonly amongAlike: number;
  /** How many of the module's jobs came before it. */
  readonly amongAll: number;
}

interface DefinedModule {
  readonly places: WeakMap<object, Omit<JobIdentity, "path">>;
  readonly countBySource: Map<string, number>;
  count: number;
}

/** Shared by every copy of this package, since a library may define a job that its user runs. */
const MODULES = Symbol.for("@stagelab/runtime.modules");

const shared = globalThis as { [MODULES]?: Map<string, DefinedModule>; [IN_EXECUTOR]?: DefinedJob[] };

export function registerJob(job: DefinedJob): void {
  if (typeof job.build !== "function") throw new InputError("defineJob needs a module and a build function");
  shared[IN_EXECUTOR]?.push(job);
  shared[MODULES] ??= new Map();
  const name = String(job.module);
  const module = shared[MODULES].get(name) ?? { places: new WeakMap(), countBySource: new Map(), count: 0 };
  shared[MODULES].set(name, module);
  if (module.places.has(job.build)) return;
  const source = String(job.build);
  const amongAlike = module.countBySource.get(source) ?? 0;
  module.countBySource.set(source, amongAlike + 1);
  module.places.set(job.build, { source, amongAlike, amongAll: module.count++ });
}

function pathOf(module: string | URL): string | undefined {
  const name = String(module);
  const path = name.startsWith("file:") ? fileURLToPath(name) : name;
  if (!isAbsolute(path)) return undefined;
  return existsSync(path) ? realpathSync(path) : path;
}

export function identifyJob(job: DefinedJob): JobIdentity {
  const place = shared[MODULES]?.get(String(job?.module))?.places.get(job.build);
  if (!place) throw new InputError("runJob needs a job made by defineJob");
  const path = pathOf(job.module);
  if (path !== undefined) return { path, ...place };
  throw new InputError(
    `a job's module must be import.meta.url or an absolute path (__filename in CommonJS), not ${job.module}`,
  );
}

/** In an executor that has loaded the module. `isCompiled` says that the text of its functions has changed. */
export function findBuild(
  defined: readonly DefinedJob[],
  { path, source, amongAlike, amongAll }: JobIdentity,
  isCompiled: boolean,
): DefinedJob["build"] {
  const builds = [...new Set(defined.filter((job) => pathOf(job.module) === path).map((job) => job.build))];
  const alike = builds.filter((build) => String(build) === source);
  // If either process has compiled the module, the order of its jobs is all that they share.
  const textsCompare = alike.length > 0 || (!isCompiled && readFileSync(path, "utf8").includes(source));
  const build = textsCompare ? alike[amongAlike] : builds[amongAll];
  if (build) return build;
  throw new Error(
    "loading it does not define this job; call defineJob at its top level, outside `if (!isExecutor)`, " +
      "and pass what varies in params",
  );
}
