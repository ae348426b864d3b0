import type { Pipe } from "@stagelab/scheduler";
import { pipe } from "./pipe.js";

export type { Pipe, PipeOptions, PipeOutput } from "@stagelab/scheduler";
export { PipeError, type PipeFailure } from "./pipe-error.js";
export { pipe };

export const fixPipe = <V extends { pipe: Pipe }>(variant: V): V => ({ ...variant, pipe });
