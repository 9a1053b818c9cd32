import type { Proposal } from "../../engine/feature.ts";
import { recipesIn } from "../../features/recipes/recipes.ts";
import { lotsOf } from "../../features/stores/lots.ts";
import { find } from "../../state/register.ts";
import type { Command, View } from "../../state/state.ts";
import { analyse, productOf, review } from "./analysis.ts";
import { attempt, learnRecipe } from "./attempt.ts";
import { craft, craftableBy } from "./craft.ts";
import { identify } from "./identify.ts";
import { correct, knows, leadOf } from "./knowledge.ts";
import { learnableBy, offerSource, payingPupils, takeLesson, teachersOf, waiveFee } from "./lessons.ts";
import { chooseMishap } from "./mishaps.ts";
import { invent, reconstruct, research } from "./research.ts";
import { alterTruth, giveSample, makeFamiliar, reveal } from "./samples.ts";
import { abandon, adjustStudy, deformulate, supposed } from "./study.ts";
import { type Alchemist, type OldOpen, type OldWorld, pairOf, type Study } from "./types.ts";

const on = (about: string, ...commands: (Command | false | null | undefined | "")[]): Proposal[] =>
  commands.flatMap((command) => (command ? { about, command } : []));

/** Where a thing's secret buttons go, so that they can be kept under its cover. */
export const behind = (about: string): string => `${about} behind the screen`;
/** Where a study's steps go, each beside its own description. */
export const stepsOf = (study: string): string => `${study} steps`;

function stepsOpenTo(open: OldOpen, study: Study): Proposal[] {
  const order = { character: study.character, study: study.id };
  const doses = lotsOf(open, study.character).filter(({ id, nature }) => nature && id !== study.product);
  // Once the sample is gone, the form asks what takes its place.
  const lot = doses.find(({ id }) => id === study.sample)?.id;
  return on(
    stepsOf(study.id),
    study.research && !study.analysis && research.draft({ ...order }),
    !study.research && doses.length > 0 && analyse.draft({ ...order, lot, subject: study.subject }),
    study.analysis && attempt.draft({ ...order }),
    productOf(open, study) && review.draft({ ...order, subject: study.subject }),
    study.review && learnRecipe.draft({ ...order }),
  );
}

export function proposals(open: OldOpen, alchemist: Alchemist): Proposal[] {
  const character = alchemist.id;
  const { master } = alchemist.sheet;
  const unknown = Object.values(open.recipes).filter((recipe) => !knows(alchemist, recipe));
  return [
    ...craftableBy(open, character).flatMap(({ id }) => on(id, craft.draft({ character, recipe: id }))),
    ...learnableBy(open, character).flatMap((recipe) => {
      const teacher =
        leadOf(open, character, recipe.id).feeCp === null ? teachersOf(open, character, recipe)[0]?.id : undefined;
      return on(recipe.id, takeLesson.draft({ character, recipe: recipe.id, ...(teacher && { teacher }) }));
    }),
    ...Object.values(open.recipes).flatMap((recipe) =>
      on(
        recipe.id,
        payingPupils(open, character, recipe).length > 0 && waiveFee.draft({ character, recipe: recipe.id }),
      ),
    ),
    ...unknown.flatMap(({ id }) => on(id, master && reconstruct.draft({ character, recipe: id }))),
    ...lotsOf(open, character).flatMap(({ id: lot, nature }) =>
      on(lot, nature && identify.draft({ character, lot }), nature && master && deformulate.draft({ character, lot })),
    ),
    ...Object.values(open.rules.studies)
      .filter((study) => study.character === character)
      .flatMap((study) => {
        const { id, modifier, requirement, research } = study;
        const terms = { modifier, requirement, ...supposed(open, study), extraAttempts: research?.extraAttempts };
        return [
          ...stepsOpenTo(open, study),
          ...on(id, adjustStudy.draft({ character, study: id, ...terms }), abandon.draft({ character, study: id })),
        ];
      }),
    ...on(
      character,
      ...[giveSample, offerSource, makeFamiliar].map((kind) => kind.draft({ character })),
      master && invent.draft({ character }),
    ),
  ];
}

export function refereeProposals(view: View<OldWorld>): Proposal[] {
  const { open, secret } = view;
  if (!secret) return [];
  return [
    ...Object.keys(open.lots).flatMap((lot) => {
      const truth = find(secret.rules.truths, lot);
      const written = {
        recipe: truth?.recipe.id,
        decoy: truth?.lie?.id,
        flaw: truth?.flaw?.kind,
        flawNote: truth?.flaw?.note,
        instead: truth?.flaw?.instead?.id,
      };
      return on(behind(lot), truth && reveal.draft({ lot }), truth && alterTruth.draft({ lot, ...written }));
    }),
    ...Object.values(open.activities).flatMap(({ id: activity, work: { task } }) =>
      on(activity, "batch" in task && task.batch.rolled && chooseMishap.draft({ activity })),
    ),
    ...recipesIn(view).flatMap(({ id: recipe, knownBy }) =>
      knownBy.flatMap((character) =>
        on(
          behind(recipe),
          find(secret.rules.mislearned, pairOf(character, recipe)) && correct.draft({ character, recipe }),
        ),
      ),
    ),
  ];
}
