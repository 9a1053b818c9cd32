import { Lexer, type Token, type Tokens } from "marked";
import { MAX_COLUMNS, Unreadable } from "./limits.ts";
import { type Line, onOneLine, withoutTags } from "./text.ts";

export interface MarkdownTable {
  /** The nearest heading above it. */
  title: string;
  /** That and the headings over it, outermost first. */
  section: string;
  /** The text between that heading and the table. */
  intro: string;
  head: Line;
  lines: Line[];
}

/** The library is slow on a long run of stray marks, and no real cell has this many. */
const MOST_MARKS = 200;

function textOf(token: Token): string {
  if (token.type === "image") return "";
  if (token.type === "br") return "\n";
  if ("tokens" in token && token.tokens) return token.tokens.map(textOf).join("");
  return token.type === "escape" || token.type === "codespan" ? token.text : token.raw;
}

export function withoutMarkup(text: string): string {
  const marks = text.match(/[*_[<`~\\&]/g)?.length ?? 0;
  if (marks === 0) return text.trim();
  // Between numbers, an asterisk is a times sign.
  const guarded = text.replace(/(?<=\d)\*(?=\d)/g, "\\*");
  return withoutTags(marks > MOST_MARKS ? text : Lexer.lexInline(guarded).map(textOf).join("")).trim();
}

const blanked = (text: string): string => text.replace(/[^\n]/g, "");

/** Each line without what is only around it. Comments go too, as their writer never meant them to be read. */
export function linesOf(text: string): string[] {
  return text
    .replace(/<!--.*?(-->|$)|%%.*?%%/gs, blanked)
    .replace(/!?\[\[(?!\/|\d*d\d)([^[\]\n]*)\]\]/gi, (link, target) =>
      link.startsWith("!") ? "" : target.split(target.includes("|") ? "|" : "#").at(-1),
    )
    .split("\n")
    .map((line) => line.replace(/^[ >]*(```.*|~~~.*)?/, "").trimEnd());
}

const isRule = (line = ""): boolean => /^[\s|:-]+$/.test(line) && line.includes("|") && line.includes("-");

const isTable = (token: Token | undefined): token is Tokens.Table => token?.type === "table";

/** They go under a header of our own, as wide as any. The library would drop the cells that are past a real one. */
function cellsOf(lines: readonly string[]): string[][] {
  const width = lines.reduce((most, line) => Math.max(most, line.split("|").length), 0);
  if (width > MAX_COLUMNS) throw new Unreadable(`A table can have at most ${MAX_COLUMNS} columns.`);
  const rows = lines.map((line) => (line.trimStart().startsWith("|") ? line.trimStart() : `|${line}`));
  const [table] = new Lexer().blockTokens([`${"|a".repeat(width)}|`, `${"|-".repeat(width)}|`, ...rows].join("\n"));
  return (isTable(table) ? table.rows : []).map((row) => {
    const cells = row.map(({ text }) => withoutMarkup(text));
    return cells.slice(0, cells.findLastIndex(Boolean) + 1);
  });
}

/** Past `mostRows` in all, it stops reading. */
export function markdownTables(text: string, mostRows: number): MarkdownTable[] {
  if (!text.includes("|")) return [];
  const lines = linesOf(text);
  const tables: MarkdownTable[] = [];
  let headings: string[] = [];
  let introFrom = 0;
  for (let at = 0, room = mostRows; at < lines.length && room >= 0; at++) {
    const [, hashes, heading] = /^(#{1,6}(?= )|(?=\[!|\*\*[^|]*$))(.{1,200})$/.exec(lines[at] ?? "") ?? [];
    if (heading)
      headings = Object.assign(headings.slice(0, (hashes?.length || 7) - 1), { [(hashes?.length || 7) - 1]: heading });
    if (heading) introFrom = at + 1;
    if (!lines[at]?.includes("|") || !isRule(lines[at + 1])) continue;
    const [places, intro] = [[at], lines.slice(introFrom, at).join(" ").trim()];
    for (at += 2; lines[at]?.includes("|") && !isRule(lines[at + 1]) && room-- >= 0; at++) places.push(at);
    introFrom = at--;
    const [head, ...rest] = cellsOf(places.map((place) => lines[place] ?? "")).map((cells, index) => ({
      row: (places[index] ?? 0) + 1,
      cells,
    }));
    const titles = headings.filter(Boolean).map((each) => onOneLine(withoutMarkup(each)));
    // With no heading, a few words that are no sentence stand for one.
    const plainTitle = /^[^.!?:]{1,60}$/.test(intro) ? onOneLine(withoutMarkup(intro)) : "";
    const filled = rest.filter(({ cells }) => cells.length > 0);
    if (head)
      tables.push({ title: titles.at(-1) ?? plainTitle, section: titles.join(" › "), intro, head, lines: filled });
  }
  return tables;
}
