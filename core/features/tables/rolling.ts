import * as v from "valibot";
import { formatNotation } from "../../dice/expression.ts";
import { parseNotation } from "../../dice/notation.ts";
import { refereeEvent, tableEvent } from "../../engine/event.ts";
import type { RollOptions, Step } from "../../engine/step.ts";
import { id, integer, type Values } from "../../forms/field.ts";
import { must } from "../../state/register.ts";
import { formatNumber, withFullStop } from "../../text/words.ts";
import { askRefereeToTell } from "../inbox/inbox.ts";
import { giveHoard, hoardIn } from "../loot/loot.ts";
import { describeMistake, NONE_OF_IT } from "../loot/reading.ts";
import { covers, withDice } from "./rows.ts";
import { rowsIn, type TableRow } from "./state.ts";

const fields = {
  table: id,
  name: v.string(),
  total: integer,
  text: v.string(),
  character: v.optional(id),
  /** It stood in for the mishap chart. */
  mishap: v.optional(v.boolean()),
  foraged: v.optional(v.boolean()),
};

/** The result of foraging tells its row. */
function describe({ name, total, text, foraged }: Values<typeof fields>): string | undefined {
  const said = text || "It has no row for that, so nothing comes of it";
  return foraged && text ? undefined : `On the table “${name}”, ${formatNumber(total)} gives: ${withFullStop(said)}`;
}

export const tableRolled = {
  table: tableEvent("table.rolled", fields, { describe, news: "disaster", isNews: ({ mishap }) => !!mishap }),
  referee: refereeEvent("table.rolled", fields, { describe }),
};

/** Where rows overlap, no more than this many come up together. */
const MOST_ROWS = 10;

/** Dice that are in both its text and its goods are rolled once, so that the two agree. */
function rollRow(step: Step, purpose: string, row: TableRow, options: RollOptions): { text: string; goods: string } {
  const rolled: { dice: string; total: number }[] = [];
  const diceOf = (notation: string): string => formatNotation(parseNotation(notation));
  const text = withDice(row.text, (notation) => {
    const total = step.roll(purpose, notation, options);
    rolled.push({ dice: diceOf(notation), total });
    return formatNumber(total);
  });
  const goods = withDice((!options.secret && row.goods) || "", (notation) => {
    const place = rolled.findIndex(({ dice }) => dice === diceOf(notation));
    const [told] = place < 0 ? [] : rolled.splice(place, 1);
    return String(Math.max(0, told?.total ?? step.roll(purpose, notation, options)));
  });
  return { text, goods };
}

export interface Occasion extends Pick<RollOptions, "secret" | "faces" | "atOnce"> {
  /** Who gets its goods. */
  character?: string;
  mishap?: true;
  foraged?: true;
}

/** The one way to roll on a referee's table. A secret roll gives no goods. */
export function rollOnTable(step: Step, version: string, occasion: Occasion): { text: string; hasGoods: boolean } {
  const { character, mishap, foraged, faces, ...options } = occasion;
  const { table, name, notation } = must(step.open.tableVersions, version);
  const total = step.roll(`Table: ${name}`, notation, { ...options, faces });
  const rows = (rowsIn(step, version) ?? []).filter((row) => covers(row, total)).slice(0, MOST_ROWS);
  const results = rows.map((row) => step.within(row.text, () => rollRow(step, `In the row: ${name}`, row, options)));
  const text = results.map((result) => result.text).join("; ");
  step.emit(tableRolled[options.secret ? "referee" : "table"], {
    table,
    name,
    total,
    text,
    ...(character && { character }),
    ...(mishap && { mishap }),
    ...(foraged && { foraged }),
  });
  if (character) {
    const hoard = hoardIn(step.book, step.open, results.map(({ goods }) => goods).join("\n"));
    giveHoard(step, character, hoard, name);
    // The catalogue may have changed since the row was written, and with it how a name is read.
    for (const mistake of hoard.mistakes.filter(({ cause }) => cause !== NONE_OF_IT))
      askRefereeToTell(step, `Some goods from “${name}” were not given. ${describeMistake(mistake)}`, text);
  }
  return { text, hasGoods: rows.some(({ goods }) => goods) };
}
