import { existsSync } from "node:fs";
import { resolve } from "node:path";
import * as baseline from "@stagelab/baseline";
import * as faults from "@stagelab/faults";
import * as fixFinishedPartitions from "@stagelab/fix-finished-partitions";
import * as fixPendingTasks from "@stagelab/fix-pending-tasks";
import * as fixPipe from "@stagelab/fix-pipe";
import * as fixRollback from "@stagelab/fix-rollback";
import * as fixStageAttempts from "@stagelab/fix-stage-attempts";
import * as fixTaskCopies from "@stagelab/fix-task-copies";
import * as scheduler from "@stagelab/scheduler";
import { InputError, type Variant } from "@stagelab/scheduler";
import { variants } from "./catalog.js";
import * as library from "./library.js";

const MODULE_PATH = /\.[cm]?[jt]s$/;

async function importUserModule(path: string): Promise<unknown> {
  const { createJiti } = await import("jiti");
  // The module gets these copies, so it loads wherever it is saved and shares one scheduler with the tool.
  const virtualModules = {
    "@stagelab/baseline": baseline,
    "@stagelab/faults": faults,
    "@stagelab/fix-finished-partitions": fixFinishedPartitions,
    "@stagelab/fix-pending-tasks": fixPendingTasks,
    "@stagelab/fix-pipe": fixPipe,
    "@stagelab/fix-rollback": fixRollback,
    "@stagelab/fix-stage-attempts": fixStageAttempts,
    "@stagelab/fix-task-copies": fixTaskCopies,
    "@stagelab/scheduler": scheduler,
    "@stagelab/variants": library,
  };
  try {
    return await createJiti(path, { virtualModules, fsCache: false }).import(path, { default: true });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    throw new InputError(`${path} cannot be loaded: ${message.split("\nRequire stack")[0]}`);
  }
}

/** A built-in variant by name, or the default export of a `.ts` or `.js` module by path. */
export async function loadVariant(nameOrPath: string): Promise<Variant> {
  if (Object.hasOwn(variants, nameOrPath)) return variants[nameOrPath] as Variant;
  if (!MODULE_PATH.test(nameOrPath)) {
    const names = Object.keys(variants)
      .filter((name) => !/-(buggy|fixed)$/.test(name))
      .join(", ");
    throw new InputError(
      `unknown variant "${nameOrPath}". Give the path of a .ts or .js module, or one of: ${names}, or a fault's ID-buggy or ID-fixed`,
    );
  }
  const path = resolve(nameOrPath);
  if (!existsSync(path)) throw new InputError(`${nameOrPath}: no such file`);
  // zod is loaded only here, since it would slow every program's start.
  const { checkVariant } = await import("./check-variant.js");
  return checkVariant(nameOrPath, await importUserModule(path));
}
