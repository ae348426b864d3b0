import type { Timeline } from "./timeline.js";

export type Tone = "good" | "bad" | "muted";

/** `detail` is set smaller, under the text: a spread, a sample count, a reason. */
export type Cell =
  string | { readonly text: string; readonly detail?: string | undefined; readonly tone?: Tone | undefined };

export interface Table {
  readonly kind: "table";
  readonly columns: readonly string[];
  /** The first cell of a row is its heading. */
  readonly rows: readonly (readonly Cell[])[];
  /** Of the columns after the labels. Left by default. */
  readonly align?: "left" | "right" | undefined;
  /** How many columns name the row. One by default. */
  readonly labels?: number | undefined;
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

/** A `paragraph` is prose. `preformatted` is terminal output: it keeps its line breaks and columns. */
export interface Text {
  readonly kind: "paragraph" | "preformatted";
  readonly text: string;
}

export type Block = Text | Table | GrowthChart | Timelines;

export interface Section {
  readonly heading: string;
  readonly blocks: readonly Block[];
}

/** Every string in a page is shown as text, never read as markup. */
export interface Page {
  readonly title: string;
  readonly subtitle?: string | undefined;
  readonly sections: readonly Section[];
}
