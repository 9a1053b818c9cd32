// A recipe's ingredients, as people list them in one cell.

import { listingOf } from "../../features/catalogue/state.ts";
import type { Good } from "../../forms/good.ts";
import { CellMistake, type Column, phrase, readMoney } from "./quantities.ts";

/** It could hold the most ingredients that a recipe may have. */
const LONGEST_LINE = 3000;

export const NO_PRICE = "no price";

export function readLines(text: string): string[] {
  return text
    .split(/\n|(?<!\\);/)
    .map((line) => line.replaceAll("\\;", ";").trim())
    .filter(Boolean);
}

const GOOD_FORM = "Write each like 2 x Salt @ 5 sp, with a semicolon between them";

/** A name that seems to hold a second ingredient, a price or a count. */
const MUDDLED = /,|\d ?[gsc]p\b|^\d+[./]\d|^[½¼¾]|\( ?\d+ ?\)$/i;

/** In the full form these follow the price, so that no name can be mistaken for one. */
const MARKS = /(?:\s*\[(?:any|kept)\])+$/i;
const KEPT = /\s*\((?:kept|tool)\)$/i;

function readGood(line: string, column: Column): Good {
  const isFull = /(?<!\\)@/.test(phrase(line));
  const marks = (isFull ? MARKS : KEPT).exec(line)?.[0] ?? "";
  const rest = line.slice(0, line.length - marks.length);
  const good = isFull ? readPlainGood(rest, column) : readSpokenGood(rest, column);
  const tag = isFull ? /any/i.test(marks) && good.name : /^(?:of )?any (.+)$/i.exec(good.name)?.[1];
  return { ...good, ...(tag && { name: tag, any: true }), ...(/kept|tool/i.test(marks) && { kept: true }) };
}

function readPlainGood(line: string, column: Column): Good {
  const [head = "", at, ...more] = line.split(/(?<!\\)@/).map((part) => part.trim());
  const bracketed = at === undefined ? /\( ?(\d[^()]*[a-z]\.?) ?\)$/i.exec(head) : null;
  const price = (at ?? bracketed?.[1])?.replace(/\seach$/i, "").trim();
  const counted = head.slice(0, bracketed?.index).trim();
  const before = /^(\d{1,3}(?:,\d{3})+|\d+)(\s*x\s+|\s*×|\s+)(.+)$/i.exec(counted);
  const after = before ? null : /\s\(?[x×] ?(\d+)\)?$/i.exec(counted);
  const name = (before?.[3] ?? counted.slice(0, after?.index)).trim();
  // Between “2 x” and “@” there is only a name, unless another “2 x” follows a comma.
  const doubtful = at !== undefined && before?.[2]?.trim() ? /, ?\d+ ?[x×] /i : MUDDLED;
  if (more.length > 0 || doubtful.test(name)) throw new CellMistake(`could be read in more than one way. ${GOOD_FORM}`);
  return {
    name: name.replaceAll("\\@", "@"),
    units: Number((before?.[1] ?? after?.[1] ?? "1").replaceAll(",", "")),
    priceCp: price === undefined || price.toLowerCase() === NO_PRICE ? null : readPriceOfGood(price, column),
  };
}

function readPriceOfGood(price: string, column: Column): number {
  try {
    return readMoney(price, { ...column, unit: undefined });
  } catch (fault) {
    throw fault instanceof CellMistake ? new CellMistake(`has “${price}”, which ${fault.message}`) : fault;
  }
}

const COIN = String.raw`[\d,.]+ ?(?:[pgesc]p|gold(?: pieces?)?)`;
const WORTH_AFTER = new RegExp(
  `^(.+?),? (?:\\(?worth (?:at least )?|\\((?=${COIN} worth))(${COIN})(?: worth)?( each)?\\)?$`,
  "i",
);
const WORTH_BEFORE = /^(?:an? )?([\d,.]+ ?[pgesc]p) (?:worth )?(?:of |in )?(\p{L}.*)$/iu;
const COUNTS = "one two three four five six seven eight nine ten".split(" ");

/** It has no @ to say where its name ends, so whatever could be two things, or no fixed number, is refused. */
function readSpokenGood(line: string, column: Column): Good {
  if (listingOf(column.open, line)) return { name: line, units: 1, priceCp: null };
  const [, priceBefore, thingAfter] = WORTH_BEFORE.exec(line) ?? [];
  const [, thingBefore, priceAfter, each] = WORTH_AFTER.exec(line) ?? [];
  const counted = (thingAfter ?? thingBefore?.replace(/^an? /i, "") ?? line)
    .replace(/^(\w+) (?=\p{Ll})/u, (all, word) =>
      COUNTS.includes(word.toLowerCase()) ? `${COUNTS.indexOf(word.toLowerCase()) + 1} ` : all,
    )
    .replace(/^(\D.*?) ?(?:\((\d+)[x×]?\)|(?:×|: ?)(\d+))$/i, "$2$3 x $1")
    .replace(/^[x×](\d+) |^(\d+)x(?=\p{Lu})/u, "$1$2 x ");
  if (/^[\d,.]+ ?[pgesc]p$/i.test(counted))
    throw new CellMistake(`has “${line}”, which is money and no ingredient. Write it like Herbs @ ${line}`);
  if (/\b\d*d\d+\b|^\d+ ?([-–]|to|or) ?\d/i.test(counted))
    throw new CellMistake(`has “${line}”, which is no fixed number. ${GOOD_FORM}`);
  const good = readPlainGood(counted, column);
  if (!listingOf(column.open, good.name)) {
    if (/ or |\p{L} ?\/ ?\p{L}/iu.test(good.name))
      throw new CellMistake(
        "offers a choice. Name one, or give them a tag in the catalogue and write it like any herb",
      );
    if (/ (and|&) /i.test(good.name) || !/\p{L}/u.test(good.name))
      throw new CellMistake(`could be read in more than one way. ${GOOD_FORM}`);
  }
  const worth = priceBefore ?? priceAfter;
  if (worth && good.units > 1 && !each)
    throw new CellMistake(`could give the worth of each, or of them all. ${GOOD_FORM}`);
  return worth ? { ...good, priceCp: readPriceOfGood(worth, column) } : good;
}

/** Each stands outside any bracket. A comma is in no number, and a plus sign is no bonus. */
const PLUS = / ?\| ?| \+ |(?<=[\p{L})])\+(?=\p{L})| (?:and|&) (?=\d|an? )/u;
const COMMA = /(?:,(?!\d{3}(?!\d))|(?<!\d),)(?![^(]*\))(?! worth )(?: and )?/;

function piecesOf(line: string, isAlone: boolean, { open }: Column): string[] {
  if (line.includes("@") || listingOf(open, line) || line.length > LONGEST_LINE) return [line];
  // Where semicolons or lines part the ingredients, a comma may be in a name.
  const listed = line.split(isAlone ? COMMA : /(?<=\)),/);
  const last = listed.length > 1 && !listingOf(open, listed.at(-1) ?? "") ? listed.splice(-1) : [];
  return [...listed, ...last.flatMap((piece) => piece.split(/ and (?![^(]*\))/))]
    .flatMap((piece) => piece.split(PLUS))
    .map((piece) => piece.trim())
    .filter(Boolean);
}

export function readGoods(text: string, column: Column): Good[] {
  const lines = readLines(text)
    .map((line) => line.replace(/^[-•*] +/, ""))
    .filter((line) => !/^(none|nothing|no ingredients)\.?$/i.test(line));
  return lines.flatMap((line) => piecesOf(line, lines.length === 1, column)).map((piece) => readGood(piece, column));
}
