import * as v from "valibot";
import type { Definitions } from "../../engine/feature.ts";
import { publish } from "../../features/recipes/events.ts";
import { checkRecipe, recipeIn, recipeOptions } from "../../features/recipes/recipes.ts";
import { checkShelfRoom } from "../../features/stores/lots.ts";
import { id, name, namedOptions, note, oneOf, optional, pick, whole, withDefault } from "../../forms/field.ts";
import { refuse, type Verdict } from "../../forms/refusal.ts";
import { find, must } from "../../state/register.ts";
import { changeStudyTruth } from "./study.ts";
import { FLAWS, type FlawKind } from "./tables.ts";
import {
  addSubstance,
  believe,
  current,
  describeFlaw,
  keepTruth,
  pageOf,
  takenFor,
  tastedKnowingly,
  tastedTruly,
  truthOf,
} from "./truth.ts";
import { command, type OldState, type OldStep, type OldWorld, type Page, type Truth, tableEvent } from "./types.ts";

// What the referee does with the truth.

const truthFields = {
  recipe: pick({ label: "What it really is", options: recipeOptions }),
  decoy: optional(
    pick({ label: "What it is mistaken for", blank: "Left to the dice", more: true, options: recipeOptions }),
  ),
  flaw: optional(oneOf(namedOptions(FLAWS), { label: "Flaw", blank: "None", more: true })),
  flawNote: withDefault(
    note({ label: "What the flaw does", more: true, when: (_open, draft) => draft.flaw !== undefined }),
    "",
  ),
};

interface Written {
  recipe: string;
  decoy?: string;
  flaw?: FlawKind;
  flawNote: string;
}

function checkWritten(state: OldState, { recipe, decoy }: Written): Verdict {
  if (decoy === recipe) return refuse("decoy-is-true", "The decoy must be some other item.");
  return checkRecipe(state, { recipe }) ?? (decoy === undefined ? undefined : checkRecipe(state, { recipe: decoy }));
}

export function pageCalled(step: OldStep, recipe: string): Page {
  return pageOf(recipeIn(step, recipe) ?? must(step.open.recipes, recipe));
}

function truthFrom(step: OldStep, { recipe, decoy, flaw, flawNote }: Written): Truth {
  return {
    recipe: pageCalled(step, recipe),
    lie: decoy ? pageCalled(step, decoy) : null,
    flaw: flaw ? { kind: flaw, note: flawNote } : null,
  };
}

export const giveSample = command(
  "oldworld.giveSample",
  {
    character: id,
    label: name({ label: "What it looks like", help: "All that the table is told." }),
    doses: withDefault(whole(1, 1000, { label: "Doses" }), 1),
    ...truthFields,
  },
  {
    title: "Give a sample",
    refereeOnly: true,
    creates: "lot",
    checkAsReferee: (state, sample) => checkWritten(state, sample) ?? checkShelfRoom(state.open),
    resolve(step, { character, label, doses, ...written }) {
      const lot = { character, name: label, units: doses, priceCp: 0 };
      addSubstance(
        step,
        { ...lot, nature: { standing: "unknown", believed: null, remarks: ["Nobody knows what it is."] } },
        truthFrom(step, written),
      );
    },
  },
);

function checkSubstance({ secret }: OldState, { lot }: { lot: string }): Verdict {
  return find(secret.rules.truths, lot) ? undefined : refuse("not-a-substance", "That is no alchemical item.");
}

export const alterTruth = command(
  "oldworld.alter",
  { lot: id, ...truthFields, decision: v.optional(id) },
  {
    title: "Change the truth",
    refereeOnly: true,
    checkAsReferee: (state, change) => checkSubstance(state, change) ?? checkWritten(state, change),
    resolve(step, { lot, ...written }) {
      const { lie } = truthOf(step, lot);
      const given = truthFrom(step, written);
      const truth = { ...given, lie: given.lie ?? (lie?.id === written.recipe ? null : lie) };
      keepTruth(step, lot, truth, true);
      for (const { id, sample } of Object.values(step.open.rules.studies))
        if (sample === lot) changeStudyTruth(step, id, { truth });
    },
  },
);

const revealed = tableEvent(
  "oldworld.revealed",
  { lot: id, character: id, name: v.string(), says: v.string() },
  { describe: ({ name, says }) => `The referee reveals the truth of ${name}. ${says}` },
);

export const reveal = command(
  "oldworld.reveal",
  { lot: id },
  {
    title: "Reveal the truth",
    refereeOnly: true,
    checkAsReferee: checkSubstance,
    resolve(step, { lot }) {
      const { character, name } = must(step.open.lots, lot);
      const { recipe, flaw } = truthOf(step, lot);
      const page = current(step, recipe);
      const plain = takenFor(page, "revealed");
      const remarks = flaw ? [`It was meant for ${page.name}.`, describeFlaw(flaw)] : plain.remarks;
      publish(step, page);
      believe(step, lot, { ...plain, remarks }, flaw ? 0 : page.details.priceCp);
      step.emit(revealed, { lot, character, name, says: remarks.join(" ") });
    },
  },
);

export const makeFamiliar = command(
  "oldworld.familiarise",
  { character: id, recipe: pick({ label: "With", help: "Using a dose does this by itself.", options: recipeOptions }) },
  {
    title: "Make familiar",
    refereeOnly: true,
    checkAsReferee: checkRecipe,
    resolve(step, { character, recipe }) {
      const says = `${must(step.open.characters, character).name} is familiar with ${pageCalled(step, recipe).name}.`;
      if (find(step.open.recipes, recipe)) step.emit(tastedKnowingly, { character, recipe });
      step.emit(tastedTruly, { character, recipe, says });
    },
  },
);

export const samples: Definitions<OldWorld> = {
  commands: [giveSample, alterTruth, reveal, makeFamiliar],
  events: [revealed],
};
