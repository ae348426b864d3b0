import { readLogs } from "@stagelab/spark-logs";
import { printJson } from "../terminal.js";
import type { DiagnoseFlags } from "./diagnose.js";

export async function diagnoseLog(path: string, _flags: DiagnoseFlags): Promise<void> {
  const { logs, read } = await readLogs(path === "-" ? process.stdin : path);
  printJson({ sparkVersion: logs.at(-1)?.sparkVersion, read });
}
