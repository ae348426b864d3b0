import { defineConfig } from "vitest/config";

const TEN_MINUTES = 600_000;

// These tests need Java, and a recorded release of Spark in SPARK_HOME.
export default defineConfig({
  ssr: { resolve: { conditions: ["@stagelab/source", "node"] } },
  test: {
    include: ["packages/conformance/spark-test/*.test.ts"],
    fileParallelism: false,
    testTimeout: TEN_MINUTES,
    hookTimeout: TEN_MINUTES,
  },
});
