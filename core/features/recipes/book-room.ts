import { LIMITS } from "../../forms/limits.ts";
import { refuse, type Verdict } from "../../forms/refusal.ts";
import { utf8 } from "../../text/utf8.ts";
import { formatNumber } from "../../text/words.ts";

interface Leaf {
  name: string;
  details: object;
}

// The editor judges its form at every key, and the other pages don't change meanwhile.
const measured = new WeakMap<Leaf, number>();

function bytesOf(page: Leaf): number {
  const bytes = measured.get(page) ?? utf8(JSON.stringify([page.name, page.details])).length;
  measured.set(page, bytes);
  return bytes;
}

const sizeOf = (pages: readonly Leaf[]): number => pages.reduce((sum, page) => sum + bytesOf(page), 0);

/** A book that is already too large can still be made smaller. */
export function checkBookRoom(before: readonly Leaf[], after: readonly Leaf[]): Verdict {
  if (after.length > LIMITS.recipes)
    return refuse("too-many-recipes", `A book can have ${formatNumber(LIMITS.recipes)} pages. Strike some out first.`);
  return sizeOf(after) <= Math.max(LIMITS.bookBytes, sizeOf(before))
    ? undefined
    : refuse(
        "book-full",
        `A book can hold ${LIMITS.bookBytes / 1_000_000} MB of text. Shorten some pages, or strike some out.`,
      );
}
