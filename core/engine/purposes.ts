import { featuresOf, type Rulebook } from "./rulebook.ts";

/** What a roll is for, as it is said aloud. Whatever follows a colon or is in brackets is kept as it is. */
export function spokenPurpose(book: Rulebook, purpose: string): string {
  const starts = [purpose, purpose.split(/:| \(/, 1).join()];
  for (const start of starts) {
    for (const { spokenPurposes = {} } of [book, ...featuresOf(book)])
      if (Object.hasOwn(spokenPurposes, start)) return spokenPurposes[start] + purpose.slice(start.length);
  }
  return purpose;
}
