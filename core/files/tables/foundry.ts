// Foundry VTT's roll tables, read and written.

import { encodeXML } from "entities";
import * as v from "valibot";
import { totalsOf } from "../../dice/odds.ts";
import type { TableRow } from "../../features/tables/state.ts";
import { LIMITS } from "../../forms/limits.ts";
import { counted } from "../../text/words.ts";
import { TOO_MANY_ROWS, Unreadable } from "../formats/limits.ts";
import { onOneLine, withoutTags } from "../formats/text.ts";
import { diceFor, endsOf, usable } from "./ranges.ts";

export interface FoundTable {
  name: string;
  notation: string;
  rows: readonly TableRow[];
  /** What was guessed or left out, in sentences. */
  remarks: string[];
}

const text = v.fallback(v.string(), "");
/** What Foundry has no place for. It keeps these through an import and an export. */
const flags = v.fallback(v.object({ athanor: v.object({ notation: text, goods: text }) }), {
  athanor: { notation: "", goods: "" },
});
const range = v.fallback(v.optional(v.pipe(v.array(v.pipe(v.number(), v.integer())), v.length(2))), undefined);
const table = v.object({
  name: text,
  formula: text,
  results: v.array(v.object({ range, text, name: text, description: text, type: v.optional(v.unknown()), flags })),
  flags,
});

/** A link becomes its label, and an inline roll its dice. */
function wordsOf(html: string): string {
  // Foundry shows a secret section to the game master alone.
  const open = html.replace(/<section[^<>]*class="secret.*?(<\/section>|$)/gs, "");
  return onOneLine(
    withoutTags(open)
      .replace(/[@&]\w{1,20}\[([^[\]]*)\](?:\{([^{}]*)\})?/g, (_, target, label) => label ?? target.split(".").at(-1))
      .replace(/\[\[\/(?:r|roll) ([^[\]#]*)(?:#[^[\]]*)?\]\](?:\{[^{}]*\})?/g, (_, dice) => `[[${dice.trim()}]]`),
  );
}

/** Foundry's x explodes a die, and its division keeps fractions. */
function formulaOf(notation: string): string {
  return notation
    .replaceAll("x", "*")
    .replaceAll("!", "x")
    .replace(/ro(?=[<>\d])/g, "r")
    .replace(/^.*\/.*$/, "floor($&)");
}

function read({ name, formula, results, flags }: v.InferOutput<typeof table>): FoundTable {
  if (results.length > LIMITS.tableRows) throw new Unreadable(TOO_MANY_ROWS);
  const remarks: string[] = [];
  let wordless = 0;
  const rows = results.map(
    (
      {
        range: [from, to] = [],
        flags: {
          athanor: { goods },
        },
        ...result
      },
      place,
    ) => {
      if (from === undefined || to === undefined) throw new Unreadable(`Result ${place + 1} has no range of numbers.`);
      const parts = [result.name, result.description || result.text].map(wordsOf).filter(Boolean);
      if (parts.length === 0) wordless++;
      return { from, to, text: [...new Set(parts)].join(": ") || "Nothing", ...(goods && { goods }) };
    },
  );
  if (rows.length === 0) throw new Unreadable("That table has no rows.");
  if (wordless > 0)
    remarks.push(`The file has no words for ${counted(wordless, "row")}. Each of those reads “Nothing”.`);
  if (results.some((result) => /class="secret/.test(result.description + result.text)))
    remarks.push("Passages that Foundry shows only to the game master are left out.");
  // Before version 12 a row's type was a number, and 0 was plain text.
  const links = results.filter(({ type }) => type && type !== "text").length;
  if (links > 0)
    remarks.push(
      `The file has ${counted(links, "link")} to other tables or things in Foundry. Only the names are kept.`,
    );
  rows.sort((a, b) => a.from - b.from);

  const stated = usable(formula);
  const most = Math.max(...endsOf(rows));
  // Foundry doesn't mend the formula when a row is added or taken away.
  const isStale = stated && /^1d\d+$/.test(stated) && Math.abs(totalsOf(stated).length - most) === 1;
  // Our own notation holds only while the formula is the one that we wrote for it.
  const own = formula === formulaOf(flags.athanor.notation) ? usable(flags.athanor.notation) : undefined;
  const notation = own ?? (stated && !isStale ? stated : diceFor(rows));
  if (!notation) throw new Unreadable("The file names no dice that can be rolled here, and none fit its rows.");
  if (notation !== stated && !own)
    remarks.push(
      `Its dice are taken from its rows${formula ? `, as the file's own (${formula.slice(0, 40)}) don't fit them` : ""}.`,
    );
  return { name: onOneLine(name).slice(0, LIMITS.nameLength), notation, rows, remarks };
}

/** A way to read each, so that one which is unreadable doesn't stop the rest. */
export function foundryTables(json: object): (() => FoundTable)[] {
  const parsed = v.safeParse(v.array(table), [json].flat());
  if (!parsed.success) throw new Unreadable("That JSON is not a roll table from Foundry: it has no list of results.");
  return parsed.output.map((each) => () => read(each));
}

/** It has the fields of version 13 and of those before it. */
export function writeFoundryTable({ name, notation, rows }: Omit<FoundTable, "remarks">): string {
  const results = rows.map(({ from, to, text, goods }) => ({
    type: "text",
    text: encodeXML(text),
    description: encodeXML(text),
    weight: to - from + 1,
    range: [from, to],
    drawn: false,
    flags: goods ? { athanor: { goods } } : {},
  }));
  return JSON.stringify(
    {
      name,
      formula: formulaOf(notation),
      results,
      replacement: true,
      displayRoll: true,
      flags: { athanor: { notation } },
    },
    null,
    2,
  );
}
