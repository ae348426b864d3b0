import { MAX_STAGE_TASKS, type TaskMention } from "../../model/log-builder.js";
import { UNKNOWN } from "../../model/task-table.js";

/** Fixed text, as words of four bytes. The last word ends where the text does, so it may overlap the one before. */
interface Literal {
  readonly length: number;
  readonly words: Int32Array;
}

function literal(text: string): Literal {
  const bytes = Buffer.from(text, "latin1");
  const words = Int32Array.from({ length: Math.ceil(bytes.length / 4) }, (_, word) =>
    bytes.readInt32LE(Math.min(4 * word, bytes.length - 4)),
  );
  return { length: bytes.length, words };
}

const TASK_EVENT = literal('{"Event":"SparkListenerTask');
const START = literal('Start","Stage ID":');
const END = literal('End","Stage ID":');
const STAGE_ATTEMPT = literal(',"Stage Attempt ID":');
const RESULT_TASK = literal(',"Task Type":"ResultTask"');
const MAP_TASK = literal(',"Task Type":"ShuffleMapTask"');
const SUCCESS = literal(',"Task End Reason":{"Reason":"Success"}');
const TASK_ID = literal(',"Task Info":{"Task ID":');
const INDEX = literal(',"Index":');
const COPY = literal(',"Attempt":');
const PARTITION = literal(',"Partition ID":');
const LAUNCH_TIME = literal(',"Launch Time":');
const EXECUTOR = literal(',"Executor ID":"');
const LOCALITY = literal(',"Locality":"');
const NOT_SPECULATIVE = literal('","Speculative":false,"Getting Result Time":');
const FINISH_TIME = literal(',"Finish Time":');
const PLACE = /^([\w.-]+)","Host":"([\w.:[\]-]+)"/;
const MAX_PLACE_BYTES = 400;
const MAX_DIGITS = 9;
const POWERS_OF_TEN = Array.from({ length: MAX_DIGITS + 1 }, (_, power) => 10 ** power);
const QUOTE = 0x22;
const ZERO = 0x30;

interface Place {
  readonly executor: string;
  readonly host: string;
  readonly text: Literal;
}

/**
 * Reads a task's launch or success straight from the bytes, as every release from 2.0 on writes it. Nearly all of
 * a large log is such lines, and nearly all of each is metrics that come after these fields.
 */
export class TaskLine implements TaskMention {
  id = 0;
  stage = 0;
  attempt = 0;
  index = 0;
  partition = 0;
  executor = "";
  host = "";
  launchTime = Number.NaN;
  finishTime = Number.NaN;
  isResult = false;
  /** By a hash of the executor's id. */
  private readonly places = new Map<number, Place>();
  private bytes: Buffer = Buffer.alloc(0);
  private view = new DataView(this.bytes.buffer);
  private at = 0;
  private end = 0;

  /** Fills in the fields and says which event it is, or nothing if the line has any other shape. */
  read(bytes: Buffer, start: number, end: number): "start" | "success" | undefined {
    if (bytes !== this.bytes) {
      this.bytes = bytes;
      this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    this.at = start;
    this.end = end;
    if (!this.skip(TASK_EVENT)) return undefined;
    const isStart = this.skip(START);
    if (!isStart && !this.skip(END)) return undefined;
    this.stage = this.number();
    this.attempt = this.skip(STAGE_ATTEMPT) ? this.number() : UNKNOWN;
    if (!isStart) {
      this.isResult = this.skip(RESULT_TASK);
      if (!(this.isResult || this.skip(MAP_TASK)) || !this.skip(SUCCESS)) return undefined;
    }
    this.id = this.skip(TASK_ID) ? this.number() : UNKNOWN;
    this.index = this.skip(INDEX) ? this.number() : UNKNOWN;
    if (this.skip(COPY)) this.number();
    this.partition = this.skip(PARTITION) ? this.number() : UNKNOWN;
    if (this.stage < 0 || this.attempt < 0 || this.id < 0 || this.index < 0) return undefined;
    if (this.index > MAX_STAGE_TASKS || this.partition > MAX_STAGE_TASKS || !this.skip(LAUNCH_TIME))
      return undefined;
    this.launchTime = this.time();
    if (!(this.launchTime > 0) || !this.skip(EXECUTOR) || !this.readPlace()) return undefined;
    if (isStart) return "start";

    if (!this.skip(LOCALITY)) return undefined;
    while (this.at < end && bytes[this.at] !== QUOTE) this.at++;
    if (!this.skip(NOT_SPECULATIVE)) return undefined;
    this.time();
    if (!this.skip(FINISH_TIME)) return undefined;
    this.finishTime = this.time();
    return this.finishTime > 0 ? "success" : undefined;
  }

  private skip({ length, words }: Literal): boolean {
    const { at, view } = this;
    if (at + length > this.end) return false;
    const last = words.length - 1;
    for (let word = 0; word < last; word++)
      if (view.getInt32(at + 4 * word, true) !== words[word]) return false;
    if (view.getInt32(at + length - 4, true) !== words[last]) return false;
    this.at = at + length;
    return true;
  }

  /** A whole number of up to nine digits, or `UNKNOWN`. What follows it must still fit, so a longer one is refused. */
  private number(): number {
    const { bytes, at: start } = this;
    const end = Math.min(this.end, start + MAX_DIGITS);
    let value = 0;
    let at = start;
    for (; at < end; at++) {
      const digit = (bytes[at] as number) - ZERO;
      if (digit >>> 0 > 9) break;
      value = (value * 10 + digit) | 0;
    }
    this.at = at;
    return at === start ? UNKNOWN : value;
  }

  /** Read in two parts, so that the loop needs only integers. */
  private time(): number {
    const high = this.number();
    const { at } = this;
    const low = this.number();
    return low === UNKNOWN ? high : high * (POWERS_OF_TEN[this.at - at] as number) + low;
  }

  private readPlace(): boolean {
    const { bytes, end } = this;
    let hash = 0;
    for (let at = this.at; at < end && bytes[at] !== QUOTE; at++)
      hash = (hash * 31 + (bytes[at] as number)) & 0x3fffffff;
    let place = this.places.get(hash);
    if (!place || !this.skip(place.text)) {
      const match = PLACE.exec(bytes.toString("latin1", this.at, Math.min(end, this.at + MAX_PLACE_BYTES)));
      if (!match) return false;
      place = { executor: match[1] as string, host: match[2] as string, text: literal(match[0]) };
      this.places.set(hash, place);
      this.skip(place.text);
    }
    this.executor = place.executor;
    this.host = place.host;
    return true;
  }
}
