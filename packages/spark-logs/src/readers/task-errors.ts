import { brief } from "../model/log-builder.js";

const PYTHON_ERROR = /(?<![\w.])(?:\w{1,80}\.){0,12}\w{0,80}(?:Error|Exception): .*/;

/** A Python task's error says nothing on its first line: the exception comes after the traceback. */
export function opensTraceback(error: string): boolean {
  return /PythonException[:\s(]*(Traceback \(most recent call last\):)?$/.test(error);
}

export function pythonErrorIn(line: string): string | undefined {
  const found = /\braise\b/.test(line) ? undefined : PYTHON_ERROR.exec(line)?.[0];
  return found && brief(found);
}

/** One line that says what went wrong. */
export function describeError(error: string): string {
  const first = brief(error);
  if (!opensTraceback(first)) return first;
  for (const line of error.split("\n").slice(1)) {
    const found = pythonErrorIn(line);
    if (found) return found;
  }
  return first;
}
