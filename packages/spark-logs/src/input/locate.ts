import { createReadStream } from "node:fs";
import { open, readdir, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import { InputError } from "@stagelab/scheduler";
import type { Entry, ZipFile } from "yauzl";
import { DecodeError } from "./decode.js";

export interface LogFile {
  readonly name: string;
  /** Its name is a path that any thread can open. */
  readonly isOnDisk?: boolean;
  open(): AsyncIterable<Uint8Array>;
}

/** The files of one log, in order. Only a rolled log has several. */
export interface LogFiles {
  readonly files: readonly LogFile[];
  /** Spark may still be writing, so the last file can end anywhere. */
  readonly inProgress: boolean;
  /** What is known to be absent, by the position of the file that comes after it. */
  readonly absent: ReadonlyMap<number, string>;
}

const ROLLED = /^events_(\d+)_/;
/** Databricks rolls `eventlog` and `log4j-active.log` into files whose names sort by time. */
const DATABRICKS_LOGS = [
  { older: /^eventlog-\d{4}-\d\d-\d\d--\d\d-\d\d/, newest: /^eventlog(\.gz)?$/ },
  { older: /^log4j-\d{4}-\d\d-\d\d-\d\d/, newest: /^log4j-active\.log/ },
];
const URL_SCHEME = /^([a-z][a-z\d+]+):\/\/|^(dbfs|file):\//i;
const FETCHERS: readonly (readonly [scheme: RegExp, command: string])[] = [
  [/^http/, "curl -sL URL"],
  [/^s3/, "aws s3 cp s3://BUCKET/KEY -"],
  [/^gs/, "gcloud storage cat URL"],
  [/^dbfs/, "databricks fs cat URL"],
];
/** Databricks delivers an event log four folders down. */
const MAX_DEPTH = 6;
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

/** The logs among one folder's files: those that were rolled as one each, and the rest singly. */
function logsAmong(folder: readonly LogFile[]): LogFiles[] {
  const rolling = rollingLog(folder);
  const sorted = folder
    .filter((file) => !(numberOf(file) >= 0 || basename(file.name).startsWith("appstatus_")))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const named = (pattern: RegExp): LogFile[] => sorted.filter(({ name }) => pattern.test(basename(name)));
  const rolled = DATABRICKS_LOGS.map(({ older, newest }) => [...named(older), ...named(newest)]);
  const taken = new Set(rolled.flat());
  return [
    ...(rolling ? [rolling] : []),
    ...rolled
      .filter((files) => files.length > 0)
      .map((files) => ({ files, inProgress: true, absent: new Map() })),
    ...sorted.filter((file) => !taken.has(file)).map((file) => singleFile(file)),
  ];
}

export function onDisk(path: string): LogFile {
  return { name: path, isOnDisk: true, open: () => createReadStream(path, { highWaterMark: READ_BYTES }) };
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
    for (const files of folders.values()) yield* logsAmong(files);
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

async function* logsInFolder(path: string, depth: number): AsyncGenerator<LogFiles> {
  const files: LogFile[] = [];
  const zips: string[] = [];
  const folders: string[] = [];
  for (const name of (await readdir(path)).filter((name) => !isHidden(name)).sort()) {
    const child = join(path, name);
    // The file of a live application may be renamed at any moment.
    const stats = await stat(child).catch(() => undefined);
    if (stats?.isDirectory()) folders.push(child);
    else if (stats?.isFile() && name.endsWith(".zip")) zips.push(child);
    else if (stats?.isFile()) files.push(onDisk(child));
  }
  yield* logsAmong(files);
  for (const zip of zips) yield* logsInZip(zip);
  if (depth < MAX_DEPTH) for (const folder of folders) yield* logsInFolder(folder, depth + 1);
}

function refuseUrl(path: string): void {
  const [, remote, other] = URL_SCHEME.exec(path) ?? [];
  const scheme = (remote ?? other)?.toLowerCase();
  if (scheme === undefined) return;
  if (scheme === "file") throw new InputError(`${path}: give the path without "file:"`);
  const fetcher = FETCHERS.find(([pattern]) => pattern.test(scheme))?.[1] ?? "hadoop fs -cat URL";
  throw new InputError(
    `${path}: a URL is not fetched. Pipe the log in, as in \`${fetcher} | stagelab diagnose -\`. ` +
      "For a zip or a folder, download it and give its path.",
  );
}

/** The logs at those paths. Files that are named together are taken as a folder's, so that rolled ones join up. */
export async function* logsAt(paths: readonly string[]): AsyncGenerator<LogFiles> {
  const folders = new Map<string, LogFile[]>();
  paths.forEach(refuseUrl);
  for (const path of new Set(paths)) {
    const stats = await stat(path);
    if (stats.isDirectory()) yield* logsInFolder(path, 0);
    else if (!stats.isFile()) yield singleFile(onDisk(path), true);
    else if (await isZip(path)) yield* logsInZip(path);
    else if (paths.length === 1) yield singleFile(onDisk(path));
    else folders.set(dirname(path), [...(folders.get(dirname(path)) ?? []), onDisk(path)]);
  }
  for (const files of folders.values()) yield* logsAmong(files);
}
