import { partId } from "../engine/ids.ts";
import type { Commit, LabEvent } from "../state/commit.ts";
import { utf8 } from "../text/utf8.ts";

/** A backup is restored by an SQL statement for each row, and D1 takes 100 KB a statement. The rest is for its other columns. */
export const COMMIT_BYTES = 90_000;

export class OversizedEvent extends Error {}

/** With its comma, as SQL writes it: an apostrophe is doubled there. */
function bytesOf(event: LabEvent): number {
  return utf8(JSON.stringify(event).replaceAll("'", "''")).length + 1;
}

/** The same events in the same order, in as few commits as will each fit a row. Nearly always that is one. */
export function partsOf(commit: Commit): Commit[] {
  const parts: LabEvent[][] = [];
  let room = 0;
  for (const event of commit.events) {
    const bytes = bytesOf(event);
    if (bytes > COMMIT_BYTES) throw new OversizedEvent(`An event of type ${event.type} is too large for a row`);
    if (bytes > room) {
      parts.push([]);
      room = COMMIT_BYTES;
    }
    parts.at(-1)?.push(event);
    room -= bytes;
  }
  return parts.map((events, index) => ({ ...commit, id: partId(commit.id, index), events }));
}
