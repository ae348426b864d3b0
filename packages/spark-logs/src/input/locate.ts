import { createReadStream } from "node:fs";
import { open, readdir, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import { InputError } from "@stagelab/scheduler";
import type { Entry, ZipFile } from "yauzl";
import { DecodeError } from "./decode.js";

export interface LogFile {
  readonly name: string;
  open(): AsyncIterable<Uint8Array>;
}

/** The files of one log, in order. Only a rolling event log has several. */
export interface LogFiles {
  readonly files: readonly LogFile[];
  /** Spark may still be writing, so the last file can end anywhere. */
  readonly inProgress: boolean;
  /** What is known to be absent, by the position of the file that comes after it. */
  readonly absent: ReadonlyMap<number, string>;
}

const ROLLED = /^events_(\d+)_/;
const READ_BYTES = 2 ** 20;

const isHidden = (path: string): boolean => basename(path).startsWith(".");
const numberOf = (file: LogFile): number => Number(ROLLED.exec(basename(file.name))?.[1]);
const isCompacted = (file: LogFile): boolean => file.name.endsWith(".compact");

export function singleFile(file: LogFile, inProgress = file.name.includes(".inprogress")): LogFiles {
  return { files: [file], inProgress, absent: new Map() };
}

/** The `events_N_*` files among a folder's, as one log. */
function rollingLog(folder: readonly LogFile[]): LogFiles | undefined {
  const rolled = folder
    .filter((file) => numberOf(file) >= 0)
    .sort((a, b) => numberOf(a) - numberOf(b) || Number(isCompacted(a)) - Number(isCompacted(b)));
  if (rolled.length === 0) return undefined;
  // A compacted file stands for every file before it.
  const files = rolled.slice(Math.max(0, rolled.findLastIndex(isCompacted)));
  const absent = new Map<number, string>();
  files.forEach((file, position) => {
    const previous = files[position - 1];
    const expected = previous ? numberOf(previous) + 1 : 1;
    if (isCompacted(file)) absent.set(position, "The History Server compacted finished jobs out of the log.");
    else if (numberOf(file) > expected) absent.set(position, `The rolling log lacks events_${expected}.`);
  });
  return { files, absent, inProgress: folder.some((file) => file.name.endsWith(".inprogress")) };
}

function onDisk(path: string): LogFile {
  return { name: path, open: () => createReadStream(path, { highWaterMark: READ_BYTES }) };
}

async function* unzip(zip: ZipFile, entry: Entry): AsyncGenerator<Uint8Array> {
  let checksum = 0;
  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch (error) {
    throw new DecodeError(`the zip entry cannot be read: ${(error as Error).message}`, false);
  }
  if (checksum !== entry.crc32) throw new DecodeError("the zip entry fails its checksum", false);
}

/** The History Server puts one log in its zip for each attempt of the application. */
async function* logsInZip(path: string): AsyncGenerator<LogFiles> {
  const { default: yauzl } = await import("yauzl");
  const folders = new Map<string, LogFile[]>();
  let zip: ZipFile | undefined;
  try {
    try {
      const opened = await yauzl.openPromise(path, { autoClose: false });
      zip = opened;
      for await (const entry of opened.eachEntry()) {
        if (entry.fileName.endsWith("/") || isHidden(entry.fileName)) continue;
        const files = folders.get(dirname(entry.fileName)) ?? [];
        files.push({ name: join(path, entry.fileName), open: () => unzip(opened, entry) });
        folders.set(dirname(entry.fileName), files);
      }
    } catch (error) {
      const cause = (error as Error).message.split(". ")[0];
      throw new InputError(`${path}: the zip is truncated or corrupt (${cause}); download it again`);
    }
    for (const files of folders.values()) {
      const rolling = rollingLog(files);
      yield* rolling ? [rolling] : files.map((file) => singleFile(file));
    }
  } finally {
    zip?.close();
  }
}

async function isZip(path: string): Promise<boolean> {
  const file = await open(path);
  try {
    return (await file.read(Buffer.alloc(4), 0, 4, 0)).buffer.toString("latin1") === "PK\x03\x04";
  } finally {
    await file.close();
  }
}

/** The logs at a path: a file, a rolling folder, a zip, or a folder that holds just one of those. */
export async function* logsAt(path: string): AsyncGenerator<LogFiles> {
  const stats = await stat(path);
  if (!stats.isDirectory()) {
    if (stats.isFile() && (await isZip(path))) yield* logsInZip(path);
    else yield singleFile(onDisk(path), stats.isFile() ? undefined : true);
    return;
  }
  const names = (await readdir(path)).filter((name) => !isHidden(name)).sort();
  const rolling = rollingLog(names.map((name) => onDisk(join(path, name))));
  const [first] = names;
  if (rolling) yield rolling;
  else if (first === undefined) throw new InputError(`${path}: the folder is empty`);
  else if (names.length === 1) yield* logsAt(join(path, first));
  else {
    const some = `${names.slice(0, 5).join(", ")}${names.length > 5 ? ", …" : ""}`;
    throw new InputError(`${path}: the folder is not a rolling event log; name one log in it (${some})`);
  }
}
