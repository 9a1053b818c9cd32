/** Something that the person at the terminal can mend. It is shown as a sentence, with no stack. */
export class Failure extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
