// Control characters other than newline, and the marks that reorder text.
const UNSAFE = /[^\P{Cc}\n]|\p{Bidi_Control}/gu;

/** Text from files and logs stays text: anything a terminal would act on is shown as an escape. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

export function printError(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

const USUAL_WIDTH = 100;
const MIN_WIDTH = 60;

export function terminalWidth(): number {
  return Math.max(MIN_WIDTH, process.stdout.columns || USUAL_WIDTH);
}

/** A stagelab command that a shell reads back as these words. */
export function commandLine(words: readonly string[]): string {
  const quoted = (word: string): string =>
    /^[\w.,/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return ["stagelab", ...words.map(quoted)].join(" ");
}
