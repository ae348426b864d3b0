/** One or more whole lines, each ended by LF. Readers cut their lines from it, so that few are alive at once. */
export type Block = string;

export function linesOf(block: Block): string[] {
  const lines = block.split("\n");
  lines.pop();
  return lines;
}

/** Cuts text at LF or CRLF. Each character is searched once, however long its line. */
export class LineSplitter {
  /** The start of a line whose end has not come. */
  rest = "";

  /** The lines that this text ends, or "" if it ends none. */
  split(text: string): Block {
    const end = text.lastIndexOf("\n") + 1;
    if (end === 0) {
      this.rest += text;
      return "";
    }
    const block = this.rest + text.slice(0, end);
    this.rest = text.slice(end);
    return block.includes("\r") ? block.replaceAll("\r\n", "\n") : block;
  }

  /** Gives up the unfinished line, or "" if there is none. */
  flush(): Block {
    const { rest } = this;
    this.rest = "";
    return rest && `${rest}\n`;
  }
}
