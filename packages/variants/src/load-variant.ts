import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError, type Scheduling, type Variant } from "@stagelab/scheduler";
import { patched, type VariantName, variants } from "./catalog.js";

const MODULE_PATH = /\.[cm]?[jt]s$/;

/** A module's types are not checked as it loads, and the core would take a misspelt choice for another. */
const CHOICES: Record<string, readonly string[]> = {
  preMarking: ["beforeJoiningPool", "afterJoiningPool"],
  crossMarking: ["immediate", "queued"],
  leftoverTasks: ["runOn", "killActiveStages", "killAll"],
} satisfies { [Seam in keyof Scheduling]?: Scheduling[Seam][] };

async function importUserModule(path: string): Promise<unknown> {
  const { createJiti } = await import("jiti");
  // The module gets these copies, so it loads wherever it is saved and shares one scheduler with the tool.
  const virtualModules = {
    "@stagelab/baseline": await import("@stagelab/baseline"),
    "@stagelab/fix-finished-partitions": await import("@stagelab/fix-finished-partitions"),
    "@stagelab/fix-pending-tasks": await import("@stagelab/fix-pending-tasks"),
    "@stagelab/fix-pipe": await import("@stagelab/fix-pipe"),
    "@stagelab/fix-stage-attempts": await import("@stagelab/fix-stage-attempts"),
    "@stagelab/fix-task-copies": await import("@stagelab/fix-task-copies"),
    "@stagelab/scheduler": await import("@stagelab/scheduler"),
    "@stagelab/variants": await import("./library.js"),
  };
  try {
    return await createJiti(path, { virtualModules, fsCache: false }).import(path, { default: true });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    throw new InputError(`${path} cannot be loaded: ${message.split("\nRequire stack")[0]}`);
  }
}

function checked(path: string, value: unknown): Variant {
  const { scheduling, pipe } = (value ?? {}) as Partial<Variant>;
  if (typeof scheduling !== "object" || scheduling === null || typeof pipe !== "function") {
    throw new InputError(`${path}: its default export must be a variant, { scheduling, pipe }`);
  }
  const given = new Map(Object.entries(scheduling));
  for (const [seam, example] of Object.entries(patched.scheduling)) {
    const policy = given.get(seam);
    given.delete(seam);
    const choices = CHOICES[seam];
    if (choices && !choices.includes(policy as string)) {
      throw new InputError(`${path}: scheduling.${seam} must be one of: ${choices.join(", ")}`);
    }
    if (typeof policy === typeof example || (seam === "finishedPartitions" && policy === undefined)) continue;
    throw new InputError(`${path}: scheduling.${seam} must be a ${typeof example}`);
  }
  for (const unknown of given.keys()) throw new InputError(`${path}: scheduling.${unknown} is not a seam`);
  return { scheduling, pipe };
}

/** A built-in variant by name, or the default export of a `.ts` or `.js` module by path. */
export async function loadVariant(nameOrPath: string): Promise<Variant> {
  if (Object.hasOwn(variants, nameOrPath)) return variants[nameOrPath as VariantName];
  if (!MODULE_PATH.test(nameOrPath)) {
    const names = Object.keys(variants).join(", ");
    throw new InputError(
      `unknown variant "${nameOrPath}". Give the path of a .ts or .js module, or one of: ${names}`,
    );
  }
  const path = resolve(nameOrPath);
  if (!existsSync(path)) throw new InputError(`${nameOrPath}: no such file`);
  return checked(nameOrPath, await importUserModule(path));
}
