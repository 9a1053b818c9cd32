import type { Commit } from "../../state/commit.ts";
import { opusDeciphered } from "./decipher.ts";
import type { OperaOpen } from "./model/types.ts";
import { opusObtained, opusSealed } from "./unfamiliar.ts";

/**
 * The unfamiliar opera whose contents the table has read all the same: in another copy, in a deciphering that was
 * undone, or among published secrets. It takes the referee's whole log.
 */
export function operaSeen(log: readonly Commit[], { publishedThrough }: OperaOpen): Set<string> {
  const published = log.findLastIndex(({ id }) => id === publishedThrough);
  const originals = new Map<string, string>();
  const originalOf = (opus: string): string => originals.get(opus) ?? opus;
  const shown: string[] = [];
  for (const [place, { events }] of log.entries()) {
    for (const { opus, copyOf = opus } of events.filter(opusSealed.is)) {
      originals.set(opus, originalOf(copyOf));
      if (place <= published) shown.push(opus);
    }
    for (const { opus, readers } of events.filter(opusObtained.is)) if (readers) shown.push(opus);
    for (const { opus } of events.filter(opusDeciphered.is)) shown.push(opus);
  }
  const seen = new Set(shown.map(originalOf));
  return new Set([...originals.keys()].filter((opus) => seen.has(originalOf(opus))));
}
