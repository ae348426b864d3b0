import { defineConfig } from "vitest/config";

// The tests start Node hundreds of times and use no TLS. With this variable, Node 20 takes three times as long to start.
delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig({
  ssr: { resolve: { conditions: ["@stagelab/source", "node"] } },
  test: { include: ["**/test/**/*.test.ts"], maxWorkers: "100%", testTimeout: 120_000, hookTimeout: 120_000 },
});
