import type { Proposal } from "../../engine/feature.ts";
import type { Command, View } from "../../state/state.ts";
import { act } from "./actions.ts";
import { itemsWithin, make } from "./basket.ts";
import { begin } from "./begin.ts";
import { choicesIn, choose, placate } from "./choices.ts";
import { coughs, cure } from "./cure.ts";
import { removeModifier } from "./modifiers.ts";
import { chooseProject, currentProject, dropProject, openProject, projectsOf } from "./research.ts";
import { ACTION_NAMES } from "./tables.ts";
import type { Alchemist, Challenge, ChallengeActivity, ChallengeOpen } from "./types.ts";

/** Moves have a board of their own, apart from the buttons on the activity's card. */
export const boardOf = (activity: string): string => `${activity} board`;

function movesIn(open: ChallengeOpen, challenge: ChallengeActivity): Command[] {
  const { id: activity, character, work } = challenge;
  const { intensity, quantity } = work.qualities;
  switch (work.stage.awaits) {
    case "action":
      return [
        ...ACTION_NAMES.map((action) => act.draft({ activity, action })),
        ...(intensity > 0 ? [act.draft({ activity, action: "nigredo", discard: true })] : []),
        ...(currentProject(open, character) ? [act.draft({ activity, action: "rubedo", research: true })] : []),
      ];
    case "neighbours":
      return [placate.draft({ activity })];
    case "basket": {
      const [dearest] = itemsWithin(open, challenge);
      return [make.draft({ activity, items: dearest ? [{ item: dearest.id, units: quantity }] : [] })];
    }
    default:
      return [...choicesIn(work).keys()].map((choice) => choose.draft({ activity, choice }));
  }
}

export function proposals(open: ChallengeOpen, alchemist: Alchemist): Proposal[] {
  const character = alchemist.id;
  const own = [begin, ...(coughs(alchemist) ? [cure] : []), openProject];
  return [
    ...own.map((kind) => ({ about: character, command: kind.draft({ character }) })),
    ...projectsOf(open, character).flatMap((project) =>
      [...(project === currentProject(open, character) ? [] : [chooseProject]), dropProject].map((kind) => ({
        about: project.id,
        command: kind.draft({ character, project: project.id }),
      })),
    ),
    ...Object.values(open.activities)
      .filter((activity) => activity.character === character)
      .flatMap((activity) => movesIn(open, activity).map((command) => ({ about: boardOf(activity.id), command }))),
  ];
}

export function refereeProposals({ open }: View<Challenge>): Proposal[] {
  return Object.keys(open.rules.modifiers).map((modifier) => ({
    about: modifier,
    command: removeModifier.draft({ modifier }),
  }));
}
