import { defineConfig } from "tsup";
import shared from "../../tsup.config.js";

// The peers are development dependencies, which tsup would bundle. They must run as published.
export default defineConfig({ ...shared, skipNodeModulesBundle: true });
