import { explore } from "@stagelab/simulator";
import { expect, test } from "vitest";
import myFix from "./my-fix.js";

test("my fix holds", async () => {
  expect((await explore(myFix, { runs: 20_000 })).findings).toEqual([]);
});
