export type PipeFailure =
  | { readonly kind: "notStarted"; readonly reason: string }
  | { readonly kind: "exited"; readonly status: number }
  | { readonly kind: "signalled"; readonly signal: string }
  | { readonly kind: "invalidUtf8" }
  | { readonly kind: "lineTooLong"; readonly limit: number };

function describe(failure: PipeFailure): string {
  switch (failure.kind) {
    case "notStarted":
      return `could not be started: ${failure.reason}`;
    case "exited":
      return `exited with status ${failure.status}`;
    case "signalled":
      return `was killed by ${failure.signal}`;
    case "invalidUtf8":
      return "printed output that is not valid UTF-8";
    case "lineTooLong":
      return `printed a line of more than ${failure.limit} characters (maxLineLength)`;
  }
}

const MAX_COMMAND_LENGTH = 1000;

function commandLine(command: readonly string[]): string {
  const line = command.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : JSON.stringify(word))).join(" ");
  return line.length > MAX_COMMAND_LENGTH ? `${line.slice(0, MAX_COMMAND_LENGTH)}…` : line;
}

/** A child's stderr must not be able to drive the terminal on which the message is printed. */
const printable = (text: string): string =>
  text.replace(/\r\n/g, "\n").replace(/[^\P{Cc}\n\t]/gu, (control) => {
    return `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`;
  });

/** A failure of the child. Errors of the input, the stderr handler and the signal are never wrapped in one. */
export class PipeError extends Error {
  override readonly name = "PipeError";

  constructor(
    /** The command and its arguments. */
    readonly command: readonly string[],
    readonly failure: PipeFailure,
    /** The end of what the child wrote to stderr. */
    readonly stderr = "",
    options?: { readonly cause: unknown },
  ) {
    super(printable(`${commandLine(command)} ${describe(failure)}\n${stderr}`.trimEnd()), options);
  }
}
