export { readLogs } from "./readers/read-logs.js";
