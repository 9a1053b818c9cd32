import { type Apparatus, chartFields } from "../../features/mishaps/terms.ts";
import { checkRecipe } from "../../features/recipes/pages.ts";
import { usingField } from "../../features/stores/shopping.ts";
import { type Draft, flag, id, pick, whole, withDefault } from "../../forms/field.ts";
import { sumOf } from "../../forms/forecast.ts";
import { refuse, type Verdict } from "../../forms/refusal.ts";
import { entriesOf, find, must } from "../../state/register.ts";
import { unitsOf } from "../../text/goods.ts";
import { checkJob, finishBatch, forecastOf, type Job, outlayOf, prepare, secondsFor } from "./batch.ts";
import { canMake, casts, changeLead, knows, leadOf, mislearnedBy, teach } from "./knowledge.ts";
import { AID, TAKE_TEN } from "./tables.ts";
import { current, pageOf } from "./truth.ts";
import {
  type Alchemist,
  command,
  type OldActivity,
  type OldOpen,
  type OldRecipe,
  type OldStep,
  type TaskOf,
} from "./types.ts";
import { assistantField, begin, checkMaster, type Ending, factorsFor, keepTrying, type Order } from "./undertaking.ts";

type Commission = Order & Apparatus & { recipe: string; quantity: number; roll: boolean; withIngredients: boolean };

/** What they know, and what they have in writing. */
export function canCraft(open: OldOpen, alchemist: Alchemist, recipe: OldRecipe): boolean {
  return canMake(alchemist, recipe) || leadOf(open, alchemist.id, recipe.id).written;
}

function craftableBy(open: OldOpen, character: unknown): OldRecipe[] {
  const alchemist = find(open.characters, String(character));
  return entriesOf(open.recipes).filter((recipe) => alchemist && canCraft(open, alchemist, recipe));
}

function jobFor(open: OldOpen, order: Commission): Job {
  const alchemist = must(open.characters, order.character);
  const recipe = must(open.recipes, order.recipe);
  const { priceCp, level, dc, special, conditions } = recipe.details;
  const casting = !order.withIngredients && casts(alchemist, recipe.details);
  const knowsRecipe = casting || knows(alchemist, recipe);
  // Ruling: they reread the recipe after each failure.
  const rereading = {
    label: "Rereading",
    bonus: knowsRecipe ? 0 : leadOf(open, alchemist.id, recipe.id).failedReadings,
  };
  return {
    order,
    name: recipe.name,
    believed: recipe.id,
    priceCp,
    level,
    dc,
    itemDc: dc,
    conditions,
    knowsRecipe,
    units: order.quantity * (recipe.details.yield ?? 1),
    special: casting ? [] : special.map((good) => (good.kept ? good : { ...good, units: good.units * order.quantity })),
    factors: factorsFor(open, order, rereading),
    // House rule: a check to learn is always rolled, so the DC limit doesn't bind it.
    rolled: order.roll || !knowsRecipe,
  };
}

// Ruling: a master may roll above the limit of 10 + bonus, and everyone else takes 10 within it.
function checkReach(open: OldOpen, { order, knowsRecipe, rolled, dc, factors }: Job): Verdict {
  if (!knowsRecipe) return undefined;
  if (rolled) return checkMaster(open, order.character, "Rolling to craft");
  const { name, sheet } = must(open.characters, order.character);
  const reach = TAKE_TEN + sumOf(factors);
  const aidWouldDo = !order.assistant && dc <= reach + AID.bonus;
  const advice = sheet.master
    ? `Roll for it${aidWouldDo ? ", or get aid" : ""}.`
    : aidWouldDo
      ? "An assistant would make up the difference."
      : "Only a Master Alchemist may roll for more.";
  return dc <= reach
    ? undefined
    : refuse("dc-too-high", `Its DC is ${dc}, and by taking 10 ${name} reaches ${reach}. ${advice}`);
}

const chosenIn = (open: OldOpen, draft: Draft) => ({
  alchemist: find(open.characters, String(draft.character)),
  recipe: find(open.recipes, String(draft.recipe)),
});

function mayChooseToRoll(open: OldOpen, draft: Draft): boolean {
  const { alchemist, recipe } = chosenIn(open, draft);
  return !!alchemist?.sheet.master && !!recipe && (draft.withIngredients ? knows : canMake)(alchemist, recipe);
}

function mayChooseIngredients(open: OldOpen, draft: Draft): boolean {
  const { alchemist, recipe } = chosenIn(open, draft);
  if (!alchemist || !recipe || !casts(alchemist, recipe.details)) return false;
  return knows(alchemist, recipe) || leadOf(open, alchemist.id, recipe.id).written;
}

export const craft = command(
  "oldworld.craft",
  {
    character: id,
    recipe: pick({
      label: "Item",
      options: (open: OldOpen, draft) =>
        craftableBy(open, draft.character).map(({ id, name }) => ({ value: id, label: name })),
    }),
    quantity: withDefault(whole(1, 1000, { label: "In each batch" }), 1),
    withIngredients: withDefault(
      flag({
        label: "Follow the recipe instead of casting its spells",
        help: "This uses its special ingredients, and is how a caster learns from a written recipe.",
        when: mayChooseIngredients,
      }),
      false,
    ),
    roll: withDefault(
      flag({
        label: "Roll instead of taking 10",
        when: mayChooseToRoll,
      }),
      false,
    ),
    using: usingField((open: OldOpen, draft) => chosenIn(open, draft).recipe?.details.special ?? []),
    assistant: assistantField,
    within: { ...keepTrying, prompt: { ...keepTrying.prompt, more: true } },
    ...chartFields,
  },
  {
    title: "Craft",
    creates: "activity",
    check(open, order) {
      const unknown = checkRecipe({ open }, order);
      if (unknown) return unknown;
      const job = jobFor(open, order);
      if (!job.knowsRecipe && !leadOf(open, order.character, order.recipe).written) {
        return refuse(
          "recipe-unknown",
          `${must(open.characters, order.character).name} doesn't know that recipe. Learn it from a teacher, a book or research.`,
        );
      }
      return checkJob(open, job) ?? checkReach(open, job);
    },
    resolve(step, order) {
      const job = jobFor(step.open, order);
      const task = {
        kind: "craft" as const,
        recipe: pageOf(must(step.open.recipes, order.recipe)),
        batch: prepare(step, job),
      };
      const phase = job.knowsRecipe ? "At work in the laboratory" : "Following the written recipe";
      begin(step, order, {
        title: `Crafting ${unitsOf(job.units, job.name)}`,
        phase,
        seconds: secondsFor(step.open, job),
        task,
      });
    },
    outlay: (open, order) => outlayOf(open, jobFor(open, order)),
    forecast: (open, order) => forecastOf(open, jobFor(open, order)),
  },
);

export function endCrafting(step: OldStep, activity: OldActivity, { recipe, batch }: TaskOf<"craft">): Ending {
  const { character } = activity;
  const page = current(step, recipe);
  const usual = batch.knowsRecipe ? mislearnedBy(step, character, recipe.id) : null;
  const crafted = finishBatch(step, activity, batch, {
    recipe: page,
    itemDc: recipe.details.dc,
    dc: recipe.details.dc,
    penalty: 0,
    flaw: usual,
  });
  // The writing is gone if its page has been hidden or struck out meanwhile.
  if (batch.knowsRecipe || !leadOf(step.open, character, recipe.id).written) return crafted;
  // Ruling: a batch that only looks sound seems to teach just as a sound one does.
  if (crafted.succeeded) teach(step, page, character, crafted.flaw ?? null);
  else
    changeLead(step, character, recipe.id, {
      failedReadings: leadOf(step.open, character, recipe.id).failedReadings + 1,
    });
  return crafted;
}
