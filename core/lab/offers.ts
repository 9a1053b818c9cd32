import { commandKind, parseCommand } from "./catalogue.ts";
import { otherCharacters, presentCharacters } from "./characters.ts";
import { checkPermission, checkRules } from "./check.ts";
import type { Actor } from "./commit.ts";
import type { Refusal } from "./refusal.ts";
import type { Proposal, Rulebook } from "./rulebook.ts";
import type { Character, Open } from "./state.ts";
import { lotsOf } from "./stores.ts";

export interface Offer extends Proposal {
  title: string;
  startsWork: boolean;
  /** Why it can't be done as it stands. */
  refusal?: Refusal;
}

function sharedProposals(open: Open, { id: character, name, sheet, willHelp }: Character): Proposal[] {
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
    .filter((activity) => activity.character === character)
    .map(({ id }) => ({ about: id, command: { type: "activity.interrupt", activity: id } }));
  const onCharacter = [
    { type: "character.edit", character, name, sheet, willHelp },
    { type: "purse.adjust", character },
    { type: "condition.add", character },
    { type: "lot.add", character },
    { type: "character.retire", character },
  ].map((command) => ({ about: character, command }));
  return [...onCharacter, ...onLots, ...onWork];
}

/** What this seat can do now. A proposal that still has blanks to fill is judged once they are filled. */
export function offers(book: Rulebook, open: Open, actor: Actor): Offer[] {
  return presentCharacters(open)
    .flatMap((character) => [...book.proposals(open, character), ...sharedProposals(open, character)])
    .filter(({ command }) => !checkPermission(book, open, actor, command))
    .map((proposal) => {
      const { title, creates } = commandKind(book, proposal.command.type);
      const parsed = parseCommand(book, proposal.command);
      const refusal = parsed.refusal ? undefined : checkRules(book, { open }, parsed.value);
      return { ...proposal, title, startsWork: creates === "activity", refusal };
    });
}
