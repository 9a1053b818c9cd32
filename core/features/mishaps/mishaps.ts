import * as v from "valibot";
import { lookUp } from "../../dice/table.ts";
import { command } from "../../engine/command.ts";
import { tableEvent } from "../../engine/event.ts";
import type { Feature } from "../../engine/feature.ts";
import type { Step } from "../../engine/step.ts";
import { flag, id, integer, lines, oneOf, optional, pick, withDefault } from "../../forms/field.ts";
import { NO_FORECAST } from "../../forms/forecast.ts";
import { proposeFor } from "../../forms/proposal.ts";
import { refuse } from "../../forms/refusal.ts";
import type { LabEvent } from "../../state/commit.ts";
import { find, must } from "../../state/register.ts";
import type { Kinds, Open } from "../../state/state.ts";
import { WEEK } from "../../text/time.ts";
import { listed, nameKey } from "../../text/words.ts";
import { finish } from "../bench/activities.ts";
import type { Activity } from "../bench/state.ts";
import { presentAlchemists } from "../characters/present.ts";
import { reportDamage } from "../conditions/conditions.ts";
import { askReferee, askRefereeToTell } from "../inbox/inbox.ts";
import { damageLab, editRepair } from "../repairs/repairs.ts";
import { lotsOf, takeFrom } from "../stores/lots.ts";
import { listOf } from "../stores/shopping.ts";
import { rollOnTable } from "../tables/rolling.ts";
import { chartWith, FURNACE_COINS, type Mishap, OVERLAP, SPOILAGE_PERCENT } from "./chart.ts";
import { chartReplaced, replaceChart, standIn } from "./replacing.ts";
import { type Scene, sceneFor } from "./scene.ts";
import { apparatusFields, worstCase } from "./terms.ts";

export type { Scene };

declare module "../../state/state.ts" {
  interface LabSettings {
    mishapChart: boolean;
    /** Which row of the chart has the totals that its text gives to two. */
    mishapOverlap: "costly" | "catastrophic";
  }
}

declare module "../../engine/rulebook.ts" {
  interface Rulebook<K extends Kinds> {
    /** For a laboratory that has a worth of its own, which damage comes off. */
    value?: { of(open: Open<K>): number; lose(step: Step<K>, lossCp: number): void };
    /** The referee's own roll has ended this work, for a rulebook that keeps something of it elsewhere. */
    onRuined?(step: Step<K>, activity: Activity<K>): void;
  }
}

const mishapRolled = tableEvent(
  "chart.rolled",
  { character: v.optional(id), total: integer, title: v.string(), held: v.boolean() },
  {
    describe({ total, title, held }) {
      const overlaps = total >= OVERLAP.from && total <= OVERLAP.to;
      const note = overlaps
        ? ` The chart as written lists ${OVERLAP.from} to ${OVERLAP.to} twice, and the referee has chosen which counts.`
        : "";
      return `Mishap: ${title.toLowerCase()}${held ? ", but the aludel holds the mixture, and it is only a failure" : ""}.${note}`;
    },
    news: "disaster",
  },
);

export function isChartExplosion(event: LabEvent): boolean {
  return mishapRolled.is(event) && !event.held && /explosion/i.test(event.title);
}

const ingredientSpoiled = tableEvent(
  "chart.spoiled",
  { name: v.string() },
  { describe: ({ name }) => `The ${name} is spoiled, and must be replaced.` },
);

const nothingToSpoil = tableEvent(
  "chart.unspoiled",
  {},
  { describe: () => `No ingredient was named. Any that was used has a ${SPOILAGE_PERCENT}% chance to be spoiled.` },
);

// Ruling: each kind is rolled for, and a spoiled one takes from the stores as much as the work used, and no more.
function spoil(step: Step, { character, ingredients }: Scene): void {
  for (const [key, name] of new Map(ingredients.map(({ name }) => [nameKey(name), name]))) {
    if (step.roll(`Spoilage: ${name}`, "1d100") > SPOILAGE_PERCENT) continue;
    step.emit(ingredientSpoiled, { name });
    let left = ingredients.reduce((sum, used) => sum + (nameKey(used.name) === key ? used.units : 0), 0);
    for (const lot of lotsOf(step.sofar.open, character)) {
      if (left === 0 || nameKey(lot.name) !== key) continue;
      const units = Math.min(left, lot.units);
      takeFrom(step, lot, units, "lost");
      left -= units;
    }
  }
}

function injure(
  step: Step,
  { dice, feet, alchahestDoubles }: NonNullable<Mishap["injury"]>,
  { terms, crew }: Scene,
): void {
  const doubled = alchahestDoubles && terms.alchahest;
  const damage = step.roll("Injury", doubled ? `${dice}x2` : dice);
  const among = crew.length > 0 ? `, ${listed(crew)} included,` : "";
  reportDamage(
    step,
    `Everyone within ${feet} feet${among}`,
    damage,
    doubled ? "the blast, doubled by alchahest" : "the blast",
  );
}

// Ruling: the loss comes off the lab's value where it has one, and is a repair bill elsewhere.
function wreck(step: Step, { title, losses = [], weeks, furnace }: Mishap, { at = step.now }: Scene): void {
  const { book } = step;
  const coinCp = book.coinage(step.open.settings)[0].cp;
  const lossCp = coinCp * losses.reduce((sum, { purpose, dice }) => sum + step.roll(purpose, dice), 0);
  const shutFor = WEEK * (typeof weeks === "string" ? step.roll("Weeks of repairs", weeks) : (weeks ?? 0));
  book.value?.lose(step, lossCp);
  const repairs = { billCp: book.value ? 0 : lossCp, shutUntil: shutFor > 0 ? Math.max(at, step.now) + shutFor : null };
  if (repairs.billCp > 0 || shutFor > 0) damageLab(step, { cause: title, ...repairs, shutUntilPaid: false });
  if (!furnace) return;
  const billCp = FURNACE_COINS * coinCp;
  const repair = damageLab(step, { cause: "A new furnace", billCp, shutUntil: null, shutUntilPaid: true });
  askReferee(step, "The furnace is destroyed. What does a new one cost?", editRepair.build({ repair, billCp }));
}

export const RUINED = "The mishap ruins the work, and nothing is made.";

/** Every row ruins the work that it is rolled for, so the caller must make no product. One that is `held` is a plain failure. */
export function rollMishap(step: Step, scene: Scene): { held: boolean } {
  const { table } = scene.terms;
  if (table) {
    rollOnTable(step, table.version, { character: scene.character, mishap: true });
    return { held: false };
  }
  const chart = chartWith(scene.terms.overlap);
  const total = step.roll("Mishap chart", chart.dice);
  const mishap = lookUp(chart, total);
  const held = !!mishap.escapes && scene.terms.aludel;
  step.emit(mishapRolled, { ...(scene.character && { character: scene.character }), total, title: mishap.title, held });
  step.within(mishap.title, () => {
    if (mishap.spoils) spoil(step, scene);
    if (mishap.spoils && !scene.ingredients.length) step.emit(nothingToSpoil, {});
    if (mishap.escapes && !held) {
      const question = "A vessel has broken, and its mixture is loose in the laboratory. What does it do?";
      askRefereeToTell(step, question, "It eats a hole in the bench, and the stink lasts a week.");
    }
    if (mishap.injury) injure(step, mishap.injury, scene);
    if (mishap.losses) wreck(step, mishap, scene);
  });
  return { held };
}

export const rollChart = command(
  "chart.roll",
  {
    activity: optional(
      pick({
        label: "Work that it ruins",
        blank: "None",
        when: (open) => Object.keys(open.activities).length > 0,
        options: (open) =>
          Object.values(open.activities).map(({ id, title, character }) => ({
            value: id,
            label: `${must(open.characters, character).name}: ${title}`,
          })),
      }),
    ),
    character: optional(
      pick({
        label: "Who is working on it",
        blank: "Nobody in particular",
        when: (_open, draft) => !draft.activity,
        options: (open) => presentAlchemists(open).map(({ id, name }) => ({ value: id, label: name })),
      }),
    ),
    ingredients: withDefault(
      lines(50, {
        label: "Ingredients in it",
        help: "One to a line, in case they spoil.",
        when: (open) => !standIn(open),
      }),
      [],
    ),
    ...apparatusFields({ when: (open) => !standIn(open) }),
  },
  {
    title: "Roll a mishap",
    refereeOnly: true,
    check: (open, { activity, character }) =>
      activity === undefined || character === undefined || must(open.activities, activity).character === character
        ? undefined
        : refuse("wrong-character", "That work is someone else's. Name the work or the character, not both."),
    resolve(step, occasion) {
      rollMishap(step, sceneFor(step.book, step.open, occasion));
      const activity = find(step.open.activities, occasion.activity);
      if (!activity) return;
      finish(step, activity, "failure", RUINED);
      if (!activity.errand) step.book.onRuined?.(step, activity);
    },
    forecast(open, occasion, book) {
      const { terms, ingredients } = sceneFor(book, open, occasion);
      const title = find(open.activities, occasion.activity)?.title;
      return {
        ...NO_FORECAST,
        facts: [
          ...(ingredients.length > 0 ? [{ label: "May spoil", text: listOf(ingredients) }] : []),
          ...(terms.aludel ? [{ label: "Vessel", text: "An aludel, which holds the mixture if it breaks" }] : []),
          worstCase(terms),
        ],
        warnings: title ? [`Whatever is rolled, this work ends and makes nothing: ${title}.`] : [],
      };
    },
  },
);

export const mishaps: Feature = {
  spokenPurposes: {
    Spoilage: "Whether it spoils",
  },
  blank: () => ({ open: { mishapTable: null } }),
  refereeProposals: ({ open }, table) =>
    proposeFor(find(open.tables, table), () => [replaceChart.build(open.mishapTable === table ? {} : { table })]),
  commands: [rollChart, replaceChart],
  events: [mishapRolled, chartReplaced, nothingToSpoil, ingredientSpoiled],
  settings: {
    mishapChart: withDefault(
      flag({ label: "Use the mishap chart", help: "When work goes wrong, it decides how badly. See Rules." }),
      false,
    ),
    mishapOverlap: withDefault(
      oneOf(
        [
          { value: "costly", label: "A costly explosion" },
          { value: "catastrophic", label: "A catastrophic explosion" },
        ],
        {
          label: "A mishap roll of 90 to 95 means",
          help: "The chart as written lists these rolls twice, so choose which row counts.",
        },
      ),
      "costly",
    ),
  },
};
