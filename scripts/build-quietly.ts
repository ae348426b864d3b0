// Builds the named package and all that it imports. Turbo's output is shown only if that fails, and never on stdout.
import { execFile } from "node:child_process";
import { createRequire } from "node:module";

const turbo = createRequire(import.meta.url).resolve("turbo/bin/turbo");
const filters = process.argv.slice(2).map((name) => `--filter=${name}...`);
const notice = setTimeout(() => process.stderr.isTTY && console.error("Building..."), 2000);

execFile(
  process.execPath,
  [turbo, "run", "build", "--output-logs=errors-only", ...filters],
  { env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1" } },
  (error, stdout, stderr) => {
    clearTimeout(notice);
    if (!error) return;
    console.error(stdout + stderr || error.message);
    process.exitCode = 1;
  },
);
