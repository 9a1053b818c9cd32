import { LIMITS } from "../../forms/limits.ts";
import { type Coinage, parseMoney } from "../../text/money.ts";
import { capitalised, formatNumber } from "../../text/words.ts";

// A hoard, as people write one down.

export interface Found {
  name: string;
  units: number;
  /** For one, where the text says what it is worth. */
  priceCp?: number;
}

export interface Hoard {
  goods: Found[];
  coinCp: number;
  /** With any of these, nothing is given. */
  mistakes: { line: number; text: string; cause: string }[];
}

export interface Reader {
  coinage: Coinage;
  /** The laboratory's own spelling of a name, if it knows one. */
  known(name: string): string | undefined;
  /** For goods that the rules count in measures of a known weight. */
  unitsAPound?(name: string): number | undefined;
}

class Unclear extends Error {}

export const NONE_OF_IT = `must count from 1 to ${formatNumber(LIMITS.units)}`;

const LONGEST_PIECE = 200;
const BULLET = /^(?:[-–—*+•◦▪·>]+\s+|[•◦▪·]|\d{1,3}[.)]\s+)(?:\[[ x]\]\s*)?/i;
const NUMBER = String.raw`\d{1,3}(?:,\d{3})+|\d+`;
const NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split(" ");
const COUNT_WORD = `(?:a )?dozen|an?|${NUMBER_WORDS.join("|")}`;
const COIN = String.raw`[\d,.]+ ?(?:[pgesc]p\b|(?:platinum|gold|electrum|silver|copper) (?:pieces?|coins?))`;
const CONTAINER =
  /^(?:vial|flask|bottle|phial|jar|pot|bag|pouch|dose|measure|sprig|bunch|pinch|lump|piece|unit|portion|bar|ingot|block|chunk|nugget|handful|bundle|packet|sack) of /i;
const WEIGHT = /^(?:(lb|pound)|oz|ounce)s?\.? (?:of )?(.+)$/i;

/** Fifty feet of rope is one thing. */
const LENGTH = /^(\d+ ?(?:ft\.?|feet|foot|yards?|metres?|meters?)) of (.+)$/i;

const COUNT_BEFORE = new RegExp(
  `^(?:(${NUMBER}) ?(?:x |×|\\* )|[x×] ?(${NUMBER}) |(${NUMBER}|${COUNT_WORD}) )(.+)$`,
  "i",
);
const COUNT_AFTER = new RegExp(
  `^(.+?)(?: ?[([] ?[x×]? ?(${NUMBER}) ?[x×]? ?[)\\]]|(?: x| ?×|:|\\t) ?(${NUMBER}))$`,
  "i",
);
const WORTH = new RegExp(`^(.+?) ?(?:\\((?:worth )?(${COIN})( each)?\\)| worth (${COIN})( each)?)$`, "i");
/** What follows is a new thing if it begins with a count. */
const AND_COUNT = new RegExp(` (?:and|&|\\+|plus) (?=\\d|(?:${COUNT_WORD}) )`, "i");
/** A comma or semicolon that is in no number and no bracket. */
const BETWEEN = /(?:;|,(?!\d{3}(?!\d))|(?<!\d),)(?![^(]*\))/;

function countOf(word: string): number {
  const place = NUMBER_WORDS.indexOf(word.toLowerCase());
  if (/dozen/i.test(word)) return 12;
  return place >= 0 ? place + 1 : /^an?$/i.test(word) ? 1 : Number(word.replaceAll(",", ""));
}

function coinIn(text: string, { coinage, known }: Reader): number | undefined {
  const metal = /^[\d,.]+ ?(platinum|gold|electrum|silver|copper)$/i.exec(text)?.[1];
  if (metal && known(metal))
    throw new Unclear(`could be coin or ${metal.toLowerCase()} itself. Write it like 50 gp, or like 50 x ${metal}`);
  const coins = text.replace(
    /(?<=\d ?)(?:([pgesc])(?:latinum|old|lectrum|ilver|opper)(?: pieces?| coins?)?)\b/gi,
    "$1p",
  );
  return /^\d.*[a-z]/i.test(coins) ? parseMoney(coins, coinage) : undefined;
}

function singularOf(name: string): string {
  const [, head = name, rest = ""] = /^(.+?)( (?:of|with) .*)$/i.exec(name) ?? [];
  if (/(ss|us|is)$/i.test(head)) return name;
  return (
    head
      .replace(/(?<=[^aeiou])ies$/i, "y")
      .replace(/(?<=lea|loa|l)ves$/i, "f")
      .replace(/(?<=ch|sh|x|ss)es$|s$/i, "") + rest
  );
}

/** "2 vials of acid" is 2 of the laboratory's Acid, if it has that. */
function nameFor(typed: string, isPlural: boolean, { known }: Reader): string {
  const singular = singularOf(typed);
  const bare = WEIGHT.exec(typed)?.[2] ?? singular.replace(CONTAINER, "");
  // Athanor itself says “2 measures of salt”, so that word is never part of a name.
  return (
    [typed, singular, bare].map(known).find(Boolean) ??
    (isPlural ? singular : typed).replace(/^(?:measure|unit)s? of /i, "")
  );
}

/** How many go to each that is counted, where a weight is given. */
function unitsEach(typed: string, name: string, { known, unitsAPound }: Reader): number {
  const [weighed, inPounds] = WEIGHT.exec(typed) ?? [];
  const units = weighed && !known(typed) ? unitsAPound?.(name) : undefined;
  if (units !== undefined && !inPounds)
    throw new Unclear(
      `is in ounces. Write it in pounds, or in measures, of which ${formatNumber(units)} go to a pound`,
    );
  return units ?? 1;
}

function checkName(name: string, isMarked: boolean): void {
  if (/\b\d*d\d+\b/i.test(name)) throw new Unclear("has dice in it. Roll them first, and write the number");
  if (new RegExp(COIN, "i").test(name))
    throw new Unclear("could be coin, or what something is worth. Write it like Ruby worth 100 gp");
  if (!/\p{L}/u.test(name)) throw new Unclear("doesn't say what it is. For coin, write it like 50 gp");
  if (/^[\d½¼¾-]|^(or|to) \d|[([x×:] ?\d+ ?[)\]]?$/i.test(name) || (!isMarked && / \d+$/.test(name)))
    throw new Unclear("doesn't say clearly how many there are. Write it like 3 x Salt");
  if (!isMarked && / (and|or|&|\+) /i.test(name))
    throw new Unclear("could be one thing or two. Put two on lines of their own, or write 1 x before one");
  if (name.length > LIMITS.nameLength) throw new Unclear(`has a name of over ${LIMITS.nameLength} characters`);
}

function readGoods(piece: string, reader: Reader): Found {
  if (reader.known(piece)) return { name: reader.known(piece) ?? piece, units: 1 };
  const [, length, stuff] = LENGTH.exec(piece) ?? [];
  if (stuff && !/\d/.test(stuff)) return readGoods(`1 x ${capitalised(stuff)} (${length})`, reader);
  const [, thing = piece, bracketed, bracketedEach, said, saidEach] = WORTH.exec(piece) ?? [];
  const [, marked, markedFirst, spoken, following] = COUNT_BEFORE.exec(thing) ?? [];
  const [, preceding, inBrackets, trailing] = (following ? undefined : COUNT_AFTER.exec(thing)) ?? [];
  const count = countOf(marked ?? markedFirst ?? spoken ?? inBrackets ?? trailing ?? "1");
  const typed = (following ?? preceding ?? thing).trim();
  const name = nameFor(typed, spoken !== undefined && count > 1, reader);
  const units = count * unitsEach(typed, name, reader);
  // In “100 gp ruby” the number is no count.
  if (!reader.known(name))
    checkName(new RegExp(`^${COIN}`, "i").test(thing) ? thing : name, !!(marked ?? markedFirst ?? preceding));
  if (units < 1 || units > LIMITS.units) throw new Unclear(NONE_OF_IT);
  const worth = bracketed ?? said;
  if (worth === undefined) return { name, units };
  if (units !== count) throw new Unclear("has both a weight and a worth. Write it in measures");
  if (units > 1 && !(bracketedEach ?? saidEach))
    throw new Unclear("could give the worth of each, or of them all. Add the word each");
  const priceCp = coinIn(worth, reader);
  if (priceCp === undefined || priceCp > LIMITS.moneyCp)
    throw new Unclear("has a worth that can't be read. Write it like 100 gp");
  return { name, units, priceCp };
}

/** A name that the laboratory knows stays whole, whatever is in it. */
function piecesOf(line: string, { known }: Reader): string[] {
  const isWhole = (text: string): boolean => !!known(COUNT_BEFORE.exec(text)?.[4]?.trim() ?? text);
  const knownPair = (text: string): string[] | undefined => {
    const parts = text.split(/ and /i);
    return !isWhole(text) && parts.length > 1 && parts.every(isWhole) ? parts : undefined;
  };
  return (isWhole(line) ? [line] : line.split(BETWEEN))
    .map((part) => part.trim().replace(/^and /i, ""))
    .flatMap((part) => (isWhole(part) ? part : part.split(AND_COUNT)))
    .flatMap((part) => knownPair(part) ?? part)
    .filter(Boolean);
}

export function readHoard(text: string, reader: Reader): Hoard {
  const hoard: Hoard = { goods: [], coinCp: 0, mistakes: [] };
  for (const [place, written] of text
    .normalize("NFC")
    .split(/\r*\n|\r/)
    .entries()) {
    // Cells pasted from a spreadsheet, and a list from a wiki.
    const cells = written.replace(/^(.*\S) *\t *(\d+)\s*$/, "$1 ($2)").replace(/\*\*|__|[\u200B\uFEFF]/g, "");
    const line = cells
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim()
      .replace(BULLET, "")
      .replace(/\.$/, "");
    // A heading gives nothing.
    if (/^#|:$|^[-=_*]+$/.test(line)) continue;
    for (const piece of piecesOf(line.replace(/^(?:loot|treasure|found): /i, ""), reader)) {
      try {
        if (piece.length > LONGEST_PIECE) throw new Unclear("is too long to be one thing");
        const coinCp = coinIn(piece, reader);
        if (coinCp === undefined) hoard.goods.push(readGoods(piece, reader));
        else if (coinCp > LIMITS.moneyCp) throw new Unclear("is more money than a laboratory can count");
        else hoard.coinCp += coinCp;
      } catch (fault) {
        if (!(fault instanceof Unclear)) throw fault;
        hoard.mistakes.push({ line: place + 1, text: piece.slice(0, 60), cause: fault.message });
      }
    }
  }
  return hoard;
}

export const describeMistake = ({ line, text, cause }: Hoard["mistakes"][number]): string =>
  `Line ${line}: “${text}” ${cause}.`;
