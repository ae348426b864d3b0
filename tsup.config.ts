import { defineConfig } from "tsup";

// Shared by every package; each names its own entries in its scripts.
// `stagelab diff` shows a policy's TypeScript through the source maps.
export default defineConfig({
  format: "esm",
  target: "node20",
  clean: true,
  removeNodeProtocol: false,
  sourcemap: true,
});
