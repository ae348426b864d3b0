import { type MessagePort, parentPort } from "node:worker_threads";
import { type LogFiles, onDisk } from "./input/locate.js";
import { readOne } from "./readers/read-one.js";

const port = parentPort as MessagePort;

port.on("message", ({ paths, ...log }: Omit<LogFiles, "files"> & { paths: string[] }) =>
  readOne({ ...log, files: paths.map(onDisk) })
    .then((result) => port.postMessage(result))
    .catch(() => port.postMessage(null)),
);
