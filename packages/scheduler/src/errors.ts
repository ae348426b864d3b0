/** A mistake in what the caller supplied. The message names the place and the cause. */
export class InputError extends Error {
  override readonly name = "InputError";
}
