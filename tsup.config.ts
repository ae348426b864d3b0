import { defineConfig } from "tsup";

// Shared by every package; each names its own entries in its scripts.
export default defineConfig({ format: "esm", target: "node20", clean: true, removeNodeProtocol: false });
