import { otherCharacters, presentCharacters } from "../features/characters/characters.ts";
import { recipesIn } from "../features/recipes/recipes.ts";
import { lotsOf } from "../features/stores/stores.ts";
import type { Refusal } from "../forms/refusal.ts";
import type { Actor } from "../state/commit.ts";
import { type Character, find, type Open, type View } from "../state/state.ts";
import { check, checkPermission } from "./check.ts";
import { commandKind, parseCommand } from "./registry.ts";
import type { Proposal, Rulebook } from "./rulebook.ts";

export interface Offer extends Proposal {
  title: string;
  startsWork: boolean;
  /** Why it can't be done as it stands. */
  refusal?: Refusal;
}

/** Where the referee's overrides of a piece of work go, apart from its everyday buttons. */
export const overridesOf = (activity: string): string => `${activity} overrides`;

function sharedProposals(
  book: Rulebook,
  open: Open,
  { id: character, seat, name, sheet, willHelp }: Character,
): Proposal[] {
  const [other] = otherCharacters(open, { character });
  const onLots = lotsOf(open, character).flatMap(({ id: lot, name, units, priceCp, note }) =>
    [
      { type: "lot.use", lot },
      ...(other ? [{ type: "lot.give", lot, to: other.value }] : []),
      { type: "lot.sell", lot },
      { type: "lot.discard", lot },
      { type: "lot.edit", lot, name, units, priceCp, note },
    ].map((command) => ({ about: lot, command })),
  );
  const onWork = Object.values(open.activities)
    .filter((activity) => activity.character === character && !book.checkInterruption?.(activity))
    .map(({ id }) => ({ about: id, command: { type: "activity.interrupt", activity: id } }));
  const onCharacter = [
    { type: "character.edit", character, name, sheet, willHelp },
    { type: "purse.adjust", character },
    { type: "condition.add", character },
    { type: "lot.add", character },
    { type: "character.move", character, seat },
    { type: "character.retire", character },
  ].map((command) => ({ about: character, command }));
  const onRepairs = Object.values(open.repairs)
    .filter(({ billCp }) => billCp > 0)
    .map(({ id: repair }) => ({ about: repair, command: { type: "repair.pay", character, repair } }));
  return [...onCharacter, ...onLots, ...onWork, ...onRepairs];
}

/** The referee's, about things that are no one character's. */
function labProposals(view: View): Proposal[] {
  const onRepairs = Object.values(view.open.repairs).map(({ id: repair, billCp }) => ({
    about: repair,
    command: { type: "repair.edit", repair, billCp },
  }));
  const onRecipes = recipesIn(view).flatMap(({ id: recipe, name, details, knownBy }) =>
    [
      { type: "recipe.grant", recipe },
      { type: "recipe.edit", recipe, name, ...details, hidden: !find(view.open.recipes, recipe) },
      ...(knownBy.length > 0 ? [{ type: "recipe.revoke", recipe }] : []),
      { type: "recipe.strike", recipe },
    ].map((command) => ({ about: recipe, command })),
  );
  const onWork = Object.values(view.open.activities).flatMap(({ id: activity, dueAt }) => {
    const secretlyDue = view.secret && find(view.secret.dueAt, activity) !== undefined;
    return [
      ...(secretlyDue || dueAt !== null ? [{ type: "activity.retime", activity }] : []),
      ...(secretlyDue ? [{ type: "activity.revealTime", activity }] : []),
      { type: "activity.takeDice", activity },
    ].map((command) => ({ about: overridesOf(activity), command }));
  });
  return [...onRepairs, ...onRecipes, ...onWork];
}

/** What this seat can do now. Hand over `secret` for the referee alone. */
export function offers(book: Rulebook, view: View, actor: Actor): Offer[] {
  const { open } = view;
  return presentCharacters(open)
    .flatMap((character) => [...book.proposals(open, character), ...sharedProposals(book, open, character)])
    .concat(actor.role === "referee" ? [...(book.refereeProposals?.(view) ?? []), ...labProposals(view)] : [])
    .filter(({ command }) => !checkPermission(book, open, actor, command))
    .map((proposal) => {
      const { title, creates } = commandKind(book, proposal.command.type);
      return {
        ...proposal,
        title,
        startsWork: creates === "activity",
        // Judged when it is looked at, for a long book has thousands. One with blanks is judged once they are filled.
        get refusal() {
          const parsed = parseCommand(book, proposal.command);
          return parsed.refusal ? undefined : check(book, view, actor, parsed.value);
        },
      };
    });
}
