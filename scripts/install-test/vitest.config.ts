import { defineConfig } from "vitest/config";

const TEN_MINUTES = 600_000;

export default defineConfig({
  test: {
    include: ["scripts/install-test/*.test.ts"],
    fileParallelism: false,
    testTimeout: TEN_MINUTES,
    hookTimeout: TEN_MINUTES,
  },
});
