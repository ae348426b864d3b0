export interface PipeOptions {
  /** Write each item of the input as it is, with no newline added. Use it for the chunks of a stream. */
  readonly chunks?: boolean | undefined;
  readonly cwd?: string | undefined;
  /** Added to this process's environment. `undefined` removes a variable. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** Aborting it kills the child, and the next read of the output throws the signal's reason. */
  readonly signal?: AbortSignal | undefined;
  /** Called with each line of the child's stderr. A promise that it returns is awaited. */
  readonly onStderr?: ((line: string) => unknown) | undefined;
  /** The longest line of output to accept, in UTF-16 code units. The default is 2 ** 26. */
  readonly maxLineLength?: number | undefined;
  /** The exit codes that count as success. The default is `[0]`; for `grep`, give `[0, 1]`. */
  readonly successCodes?: readonly number[] | undefined;
}

/** The child's output lines, without line ends. The child starts on the first read. The output can be read only once. */
export interface PipeOutput extends AsyncIterable<string> {
  /** The same lines in non-empty arrays, which saves a promise for each. */
  batches(): AsyncIterable<string[]>;
  /** Calls `onLine` with each line, which is the fastest way. A promise that it returns is awaited. */
  forEachLine(onLine: (line: string) => unknown): Promise<void>;
}

/** Writes each line of `input` to a child process, and reads the lines that it prints. */
export type Pipe = (
  input: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
  command: string,
  args?: readonly string[],
  options?: PipeOptions,
) => PipeOutput;
