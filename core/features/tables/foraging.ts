import { chanceOf, oddsOf } from "../../dice/odds.ts";
import { command } from "../../engine/command.ts";
import { tableEvent } from "../../engine/event.ts";
import { id, pick } from "../../forms/field.ts";
import { NO_FORECAST } from "../../forms/forecast.ts";
import { refuse } from "../../forms/refusal.ts";
import { find, must } from "../../state/register.ts";
import type { Open } from "../../state/state.ts";
import { formatSpan } from "../../text/time.ts";
import { withFullStop } from "../../text/words.ts";
import { checkFree, finish, startActivity } from "../bench/activities.ts";
import type { Errand } from "../bench/state.ts";
import { checkAlchemist } from "../characters/present.ts";
import { rollOnTable } from "./rolling.ts";
import { covers } from "./rows.ts";
import type { RefereesTable } from "./state.ts";
import { checkTable } from "./writing.ts";

export const foragingBegun = tableEvent(
  "table.foraging",
  { activity: id, version: id },
  {
    evolve({ foraging, activities }, { activity, version }) {
      for (const other of Object.keys(foraging)) if (!find(activities, other)) delete foraging[other];
      foraging[activity] = version;
    },
  },
);

const grounds = ({ tables }: Open): RefereesTable[] =>
  Object.values(tables).filter(({ forageSeconds }) => forageSeconds);

const secondsAt = (open: Open, table: string): number => find(open.tables, table)?.forageSeconds ?? 0;

/** Both “Marsh foraging” and “Foraging in the Marsh” are “in the Marsh”. */
const placeOf = (name: string): string =>
  /^foraging /i.test(name)
    ? name.replace(/^\S+ /, "")
    : `in ${name.replace(/^(?:the )?(.+) foraging(?: table)?$/i, "the $1")}`;

export const forage = command(
  "table.forage",
  {
    character: id,
    table: pick({
      label: "Where",
      options: (open) => grounds(open).map(({ id, name }) => ({ value: id, label: name })),
    }),
  },
  {
    title: "Forage",
    creates: "activity",
    titleInPlan: ({ tables }, { table }) => find(tables, table) && `Forage ${placeOf(must(tables, table).name)}`,
    needsNoLab: () => true,
    check: (open, order) =>
      checkAlchemist(open, order.character) ??
      checkTable(open, order) ??
      (secondsAt(open, order.table) > 0
        ? checkFree(open, order.character)
        : refuse("not-forageable", "That table can't be foraged on. The referee can give it a time for foraging.")),
    resolve(step, { character, table }) {
      const { name, version } = must(step.open.tables, table);
      const dueAt = step.now + secondsAt(step.open, table);
      const phase = { phase: "Out searching", supervised: true, dueAt, endsAt: dueAt };
      const work = {
        character,
        title: `Foraging ${placeOf(name)}`,
        work: {},
        errand: foraging.kind,
        ...phase,
      };
      step.emit(foragingBegun, { activity: startActivity(step, work), version });
    },
    outlay: (open, { table }) => ({ costCp: 0, seconds: secondsAt(open, table) }),
    forecast(open, { table }) {
      const { notation, rows } = must(open.tableVersions, must(open.tables, table).version);
      const facts = [
        { label: "Cost", text: "Nothing" },
        { label: "Time", text: formatSpan(secondsAt(open, table)) },
        { label: "Worst case", text: "Whatever the table holds" },
      ];
      if (!rows) return { ...NO_FORECAST, facts, noOdds: "Only the referee knows what is out there" };
      // On a table that gives no goods at all, any row is a find.
      const finds = rows.some(({ goods }) => goods) ? rows.filter(({ goods }) => goods) : rows;
      const success = chanceOf(oddsOf(notation), (total) => finds.some((row) => covers(row, total)));
      return { ...NO_FORECAST, facts, chances: { success }, labels: { success: "A find" } };
    },
  },
);

export const foraging: Errand = {
  kind: "table.forage",
  waysToStart: (open, { id: character }) => grounds(open).map(({ id: table }) => forage.draft({ character, table })),
  onDue(step, activity) {
    const version = must(step.open.foraging, activity.id);
    const { text, hasGoods } = rollOnTable(step, version, { character: activity.character, foraged: true });
    // Whether a hidden table has goods elsewhere in it is a secret.
    const wordsAlone = must(step.open.tableVersions, version).rows?.every(({ goods }) => !goods);
    finish(step, activity, hasGoods || (wordsAlone && text) ? "success" : "failure", withFullStop(text));
  },
  onInterrupt: (step, activity) => finish(step, activity, "interrupted", "They come back with nothing."),
  forecastInterruption: () => ({ ...NO_FORECAST, warnings: ["Nothing is found, and the time spent is lost."] }),
};
