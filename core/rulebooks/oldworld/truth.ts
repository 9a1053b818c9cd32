import * as v from "valibot";
import { pickAtRandom } from "../../features/dice/picking.ts";
import { askRefereeToTell } from "../../features/inbox/inbox.ts";
import { recipeIn, recipesIn } from "../../features/recipes/recipes.ts";
import { addLot } from "../../features/stores/lots.ts";
import type { Taking } from "../../features/stores/state.ts";
import { id, integer } from "../../forms/field.ts";
import { amend, find, must } from "../../state/register.ts";
import { FLAW_WORDS } from "./tables.ts";
import {
  type Flaw,
  type Nature,
  nature,
  type OldLot,
  type OldStep,
  type Page,
  pairOf,
  refereeEvent,
  type Truth,
  tableEvent,
  truth,
} from "./types.ts";

export function pageOf({ id, name, details }: Page): Page {
  return { id, name, details };
}

/** With any edits that the referee has made since. */
export function current(step: OldStep, page: Page): Page {
  return pageOf(recipeIn(step.sofar, page.id) ?? page);
}

export function describeFlaw({ kind, note }: Flaw): string {
  return `${FLAW_WORDS[kind]} ${note}`.trim();
}

export function describeTruth({ recipe, flaw }: Truth): string {
  return flaw ? `It passes for ${recipe.name}. ${describeFlaw(flaw)}` : `It is ${recipe.name}.`;
}

const truthKept = refereeEvent(
  "oldworld.truth",
  { of: id, truth: v.nullable(truth), told: v.boolean() },
  {
    evolveSecret({ rules }, { of, truth }) {
      if (truth) rules.truths[of] = truth;
      else delete rules.truths[of];
    },
    describe: ({ truth, told }) => (truth && told ? describeTruth(truth) : undefined),
  },
);

export function keepTruth(step: OldStep, of: string, truth: Truth | null, told = false): void {
  step.emit(truthKept, { of, truth, told });
}

export function truthOf(step: OldStep, of: string): Truth {
  return must(step.sofar.secret.rules.truths, of);
}

/** Another item of the same kind, if the catalogue has one. The server draws it, so that a lie is ready at once. */
export function somethingLike(step: OldStep, recipe: Page, purpose: string): Page | null {
  const others = recipesIn(step.sofar).filter(({ id }) => id !== recipe.id);
  const alike = others.filter(({ details }) => details.kind === recipe.details.kind);
  const drawn = pickAtRandom(step, purpose, alike.length > 0 ? alike : others, { secret: true, atOnce: true });
  return drawn ? pageOf(drawn) : null;
}

// Ruling: a sample's lie is drawn once, and goes with every dose of it.
export function addSubstance(step: OldStep, lot: Omit<OldLot, "id" | "note">, { recipe, flaw, lie }: Truth): string {
  const id = addLot(step, { ...lot, note: "" });
  keepTruth(step, id, { recipe: pageOf(recipe), flaw, lie: lie ?? somethingLike(step, recipe, "Its lie") }, true);
  return id;
}

/** Drawn afresh if the book had nothing else in it at first, or has lost that page since. */
export function lieOf(step: OldStep, of: string): Page | null {
  const truth = truthOf(step, of);
  if (truth.lie && recipeIn(step.sofar, truth.lie.id)) return current(step, truth.lie);
  const lie = somethingLike(step, truth.recipe, "Its lie");
  if (lie) keepTruth(step, of, { ...truth, lie });
  return lie;
}

const believed = tableEvent(
  "oldworld.believed",
  { lot: id, nature, priceCp: integer },
  {
    evolve(open, { lot, nature, priceCp }) {
      amend(open.lots, lot, () => ({ nature, priceCp }));
      for (const study of Object.values(open.rules.studies)) {
        if (study.sample === lot) amend(open.rules.studies, study.id, () => ({ believed: nature.believed }));
      }
    },
  },
);

export function believe(step: OldStep, lot: string, nature: Nature, priceCp?: number): void {
  const held = find(step.sofar.open.lots, lot);
  if (held) step.emit(believed, { lot, nature, priceCp: priceCp ?? held.priceCp });
}

/** A truth and a lie are told by this one function. */
export function takenFor({ id, name, details }: Page, standing: Nature["standing"]): Nature {
  return {
    standing,
    believed: id,
    remarks: [`${standing === "identified" ? "Identified as" : "It is"} ${name}.`, details.effect].filter(Boolean),
  };
}

const tasting = { character: id, recipe: id };

export const tastedKnowingly = tableEvent("oldworld.tasted", tasting, {
  evolve({ rules }, { character, recipe }) {
    rules.tasted[pairOf(character, recipe)] = true;
  },
});

export const tastedTruly = refereeEvent(
  "oldworld.tasted",
  { ...tasting, says: v.string() },
  {
    evolveSecret({ rules }, { character, recipe }) {
      rules.tasted[pairOf(character, recipe)] = true;
    },
    describe: ({ says }) => says,
  },
);

function use(step: OldStep, { character, name, nature }: OldLot, truth: Truth): void {
  const { id: recipe, details } = current(step, truth.recipe);
  const says = `${describeTruth(truth)} ${truth.flaw ? "" : details.effect}`.trim();
  if (nature?.believed) step.emit(tastedKnowingly, { character, recipe: nature.believed });
  step.emit(tastedTruly, { character, recipe, says });
  if (!truth.flaw && nature?.believed === recipe) return;
  const happens = truth.flaw
    ? truth.flaw.note || "It doesn't do what it should."
    : details.effect || `It acts as ${truth.recipe.name}.`;
  askRefereeToTell(
    step,
    `${must(step.open.characters, character).name} has used ${name}. ${says} What do they notice?`,
    happens.replace(/\s+/g, " "),
  );
}

export function onTaken(step: OldStep, lot: OldLot, { units, how, into }: Taking): void {
  const truth = find(step.sofar.secret.rules.truths, lot.id);
  if (!truth) return;
  if (into) keepTruth(step, into, truth);
  if (how === "used") use(step, lot, truth);
  if (units >= lot.units) keepTruth(step, lot.id, null);
}

export const truthEvents = [truthKept, believed, tastedKnowingly, tastedTruly];
