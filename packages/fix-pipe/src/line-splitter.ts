const withoutReturn = (line: string): string => (line.endsWith("\r") ? line.slice(0, -1) : line);

/** Cuts text into lines at LF or CRLF. Each character is searched once, however long its line. */
export class LineSplitter {
  /** The start of a line whose end has not come. */
  rest = "";

  split(text: string): string[] {
    const lines = text.split("\n");
    lines[0] = this.rest + lines[0];
    this.rest = lines.pop() as string;
    const [first] = lines;
    return first !== undefined && (first.endsWith("\r") || text.includes("\r"))
      ? lines.map(withoutReturn)
      : lines;
  }

  /** Gives up the unfinished line, if there is one. */
  flush(): string[] {
    const { rest } = this;
    this.rest = "";
    return rest === "" ? [] : [rest];
  }
}
