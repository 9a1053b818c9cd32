/** A word that a rulebook has a meaning of its own for. */
export interface Term {
  /** Its name, then its other forms. One with a capital is found only with it, so "Time" isn't every "time". */
  words: readonly [string, ...string[]];
  meaning: string;
}

export interface Mention {
  term: Term;
  word: string;
  /** The punctuation that follows it, which must stay on its line. */
  tail: string;
}

export const term = (words: string | Term["words"], meaning: string): Term => ({
  words: typeof words === "string" ? [words] : words,
  meaning,
});

/** Any laboratory can use the mishap chart. */
const SHARED = [
  term("aludel", "A closed vessel. If it breaks in a mishap, the mixture doesn't get loose."),
  term("alchahest", "A solvent of all things. It doubles the injury from the two worst explosions."),
];

export const termsWith = (own: readonly Term[]): Term[] => [...own, ...SHARED];

const patterns = new WeakMap<readonly Term[], RegExp>();

function patternOf(own: readonly Term[]): RegExp {
  const known = patterns.get(own);
  if (known) return known;
  const words = termsWith(own)
    .flatMap((each) => each.words)
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/^[a-z]/, (initial) => `[${initial}${initial.toUpperCase()}]`));
  // Quotation marks hold a name, which is passed over whole.
  const pattern = new RegExp(`“[^“”]*”|(?<![\\p{L}\\d])(${words.join("|")})(?![\\p{L}\\d])((?:'s)?[.,;:!?)]*)`, "gu");
  patterns.set(own, pattern);
  return pattern;
}

/** Cuts a text at the first mention of each term. */
export function mentionsIn(text: string, own: readonly Term[]): (string | Mention)[] {
  const pieces: (string | Mention)[] = [];
  const met = new Set<Term>();
  let from = 0;
  for (const { 0: whole, 1: word, 2: tail = "", index } of text.matchAll(patternOf(own))) {
    if (!word) continue;
    const found = termsWith(own).find(({ words }) => words.some((form) => form.toLowerCase() === word.toLowerCase()));
    if (!found || met.has(found)) continue;
    met.add(found);
    pieces.push(text.slice(from, index), { term: found, word, tail });
    from = index + whole.length;
  }
  return [...pieces, text.slice(from)];
}
