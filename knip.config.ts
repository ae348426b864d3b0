import type { KnipConfig } from "knip";
import { readManifest } from "./scripts/workspace.js";

// `lint:workspace` checks these against the packages.
const neededByBundle = Object.keys(readManifest(".").dependencies ?? {});
const runByInstallTests = ["publint", "@arethetypeswrong/cli"];
const withTests = { entry: ["test/**/*.test.ts"] };

export default {
  // Knip does not follow `createRequire().resolve("#name")`.
  exclude: ["subpaths"],
  // Tests load these by path.
  ignore: ["**/fixtures/**", "docs/examples/**"],
  // The user's own Maven, and Poppler's programs, with which the browser tests read a print.
  ignoreBinaries: ["mvn", "pdftoppm", "pdftotext"],
  workspaces: {
    ".": { ignoreDependencies: [...neededByBundle, ...runByInstallTests] },
    "packages/*": withTests,
    "packages/conformance": { entry: ["{test,spark-test}/*.test.ts"] },
    "benchmarks{,/peers}": withTests,
  },
} satisfies KnipConfig;
