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

export const javaOption = (): Option =>
  new Option("--java <program>", "the java that runs Spark (default: that of JAVA_HOME, or else of PATH)");

export const sparkOption = (what: string): Option =>
  new Option("--spark <version>", `${what}, such as 4.3.0, which your Maven downloads`).conflicts("jars");
