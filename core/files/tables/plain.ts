// A table as it is copied from a book: no cells, only lines.

import { linesOf, type MarkdownTable, withoutMarkup } from "../formats/markdown.ts";
import { type Line, onOneLine } from "../formats/text.ts";
import { diceNamed, RANGES, type Span, spansIn, withoutDice } from "./ranges.ts";

export type Grid = Pick<MarkdownTable, "title" | "lines"> & { head: string[]; intro?: string };

const NUMBERED = new RegExp(`^\\(?(${RANGES})(?:( ?[.):|] | ?[:|)]|\\.(?=\\D)| [-–—•·=→] )| )(.+)$`, "i");
const BULLET = /^[-*+•] +/;

interface Written {
  row: number;
  text: string;
  isHeading: boolean;
  /** Its numbers, what follows them, and whether more than a space says that they number it. */
  start?: { range: string; spans: Span[]; rest: string; isMarked: boolean };
}

function writtenOf(line: string, index: number): Written {
  const text = onOneLine(withoutMarkup(line.replace(/^#+ /, "").replace(BULLET, "")));
  const [, range = "", mark, rest = ""] = NUMBERED.exec(text) ?? [];
  const [spans, isHeading] = [spansIn(range), /^#+ /.test(line)];
  const start = spans && !isHeading ? { range, spans, rest, isMarked: !!mark || !/^\d+$/.test(range) } : undefined;
  return { row: index + 1, text, isHeading, start };
}

const follows = (before: Written, after: Written): boolean => {
  const [last = 0, next] = [before.start?.spans[0]?.to, after.start?.spans[0]?.from];
  return next === last + 1 || (last % 10 === 6 && next === last + 5) || (next === 0 && last % 10 === 9);
};

/** Unnumbered rows may begin with numbers too, as in “3 wolves”. */
function areNumbered(lines: readonly Written[]): boolean {
  const starts = lines.filter(({ start }) => start);
  const sure = starts.filter(
    (line, place) =>
      line.start?.isMarked || follows(line, starts[place + 1] ?? line) || follows(starts[place - 1] ?? line, line),
  );
  return sure.length > 1 && sure.length >= starts.length / 2 && starts.length >= lines.length / 10;
}

const isTitle = ({ text, isHeading }: Written): boolean =>
  isHeading || text.endsWith(":") || (!!diceNamed(text) && (/^\W*1?[dw](\d|%)/i.test(text) || /\)$/.test(text)));

function numbered(lines: readonly Written[]): Grid[] {
  const grids: Grid[] = [];
  let above: Written[] = [];
  let last: Written | undefined;
  for (const [place, line] of lines.entries()) {
    const [previous, next] = [last, lines.slice(place + 1).find(({ start }) => start)];
    // A wrapped line may begin with a number, but the row that is due comes after it.
    const wraps = previous && !line.start?.isMarked && !follows(previous, line) && next && follows(previous, next);
    const current = grids.at(-1)?.lines.at(-1);
    if (line.start && !wraps) {
      if (!previous) {
        const [title = "", ...head] = above
          .toSorted((a, b) => Number(b.isHeading) - Number(a.isHeading) || (a.isHeading ? b.row - a.row : 0))
          .map(({ text }) => text);
        grids.push({ title, head: [head.findLast(diceNamed) ?? ""], lines: [] });
      }
      grids.at(-1)?.lines.push({ row: line.row, cells: [line.start.range, line.start.rest] });
      [above, last] = [[], line];
    } else if (current && previous && (wraps || (line.row === (lines[place - 1]?.row ?? 0) + 1 && !isTitle(line)))) {
      current.cells[1] += ` ${line.text}`;
    } else if (previous && next && follows(previous, next)) continue;
    else [above, last] = [[...above, line], undefined];
  }
  // Markdown numbers a list by itself, so people write 1 before every row.
  const withoutOnes = (rows: Line[]): Line[] =>
    rows.every(({ cells }) => cells[0] === "1") ? rows.map(({ row, cells }) => ({ row, cells: cells.slice(1) })) : rows;
  return grids.map((grid) => ({ ...grid, lines: withoutOnes(grid.lines) }));
}

export function plainGrids(text: string): Grid[] {
  const lines = linesOf(text)
    .map(writtenOf)
    .filter(({ text }) => /[\p{L}\d]/u.test(text));
  if (areNumbered(lines)) return numbered(lines);
  const [first, second] = lines;
  const standsApart = first && second && second.row > first.row + 1 && lines[2]?.row === second.row + 1;
  const titled = first && (isTitle(first) || standsApart || (!!diceNamed(first.text) && !withoutDice(first.text)));
  const rows = lines.slice(titled ? 1 : 0).filter(({ isHeading }) => !isHeading);
  return [{ title: titled ? first.text : "", head: [], lines: rows.map(({ row, text }) => ({ row, cells: [text] })) }];
}
