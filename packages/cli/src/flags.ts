import { InvalidArgumentError, Option } from "commander";

/** Parses a list with commas. A repeated flag adds to it. */
export function names(text: string, earlier: string[] = []): string[] {
  const items = text.split(",").map((item) => item.trim());
  if (items.includes("")) throw new InvalidArgumentError("The list has an empty item.");
  return [...earlier, ...items];
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}, in digits only.`);
  };
}

/** The flags that name a build of real Spark. */
export interface BuildFlags {
  readonly jars?: string;
  readonly spark?: string;
  readonly with?: string[];
  readonly source?: string;
  readonly java?: string;
}

export const withOption = (what: string): Option =>
  new Option(
    "--with <path>",
    `${what}: a .scala file, a diff (- for stdin), a folder of classes or a jar; may be repeated`,
  ).argParser((path: string, earlier: string[] = []) => [...earlier, path]);

export const sourceOption = (): Option =>
  new Option("--source <folder>", "a checkout of Spark (default: the release's sources jar, from Maven)");

export const javaOption = (): Option =>
  new Option("--java <program>", "the java that runs Spark (default: that of JAVA_HOME, or else of PATH)");

export const sparkOption = (what: string): Option =>
  new Option("--spark <version>", `${what}, such as 4.3.0, which your Maven downloads`).conflicts("jars");
