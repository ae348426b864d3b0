import type { Timeline, Tone } from "./timeline.js";

export interface RichCell {
  readonly text: string;
  /** Set smaller, under the text: a spread, a sample count, a reason. */
  readonly detail?: string | undefined;
  readonly tone?: Tone | undefined;
  /** Whether the text is the heading of a section, and links to it. */
  readonly linked?: boolean | undefined;
}

export type Cell = string | RichCell;

export interface Table {
  readonly kind: "table";
  readonly columns: readonly string[];
  /** The first cell of a row is its heading. */
  readonly rows: readonly (readonly Cell[])[];
  /** Of the columns after the labels. Left by default. */
  readonly align?: "left" | "right" | undefined;
  /** How many columns name the row. One by default. */
  readonly labels?: number | undefined;
  /** The index of a row to draw the eye to. */
  readonly marked?: number | undefined;
}

export interface Series {
  readonly name: string;
  /** Shown after the name, such as "exponent 2.0". */
  readonly detail?: string | undefined;
  readonly points: readonly { readonly tasks: number; readonly ms: number }[];
}

/** Time against tasks, on log-log axes. */
export interface GrowthChart {
  readonly kind: "growth";
  readonly series: readonly Series[];
}

/** Drawn one above the other, on the same time axis. */
export interface Timelines {
  readonly kind: "timelines";
  readonly timelines: readonly Timeline[];
}

/** A `paragraph` is prose, and keeps its line breaks. `preformatted` is terminal output: it also has a fixed pitch. */
export interface Text {
  readonly kind: "paragraph" | "preformatted";
  readonly text: string;
  /** Whether a paragraph's `words in backticks` are set as code. */
  readonly backticks?: boolean | undefined;
}

export interface CodeLine {
  readonly text: string;
  readonly changed: boolean;
}

/** Two pieces of code, line against line. A side has no line where only the other has one. */
export interface CodePair {
  readonly kind: "codePair";
  readonly titles: readonly [string, string];
  readonly lines: readonly (readonly [CodeLine | undefined, CodeLine | undefined])[];
}

export type Block = Text | CodePair | Table | GrowthChart | Timelines;

export interface Section {
  readonly heading: string;
  readonly blocks: readonly Block[];
}

/** Every string in a page is shown as text, never read as markup. */
export interface Page {
  readonly title: string;
  readonly subtitle?: string | undefined;
  /** The headings to link to from the top of the page. */
  readonly contents?: readonly string[] | undefined;
  readonly sections: readonly Section[];
}
