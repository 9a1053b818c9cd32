import type { Refusal } from "../forms/refusal.ts";
import type { Actor } from "../state/commit.ts";
import type { View } from "../state/state.ts";
import { check, checkPermission } from "./check.ts";
import { startsWork } from "./command.ts";
import type { Proposal } from "./feature.ts";
import { commandKind, parseCommand } from "./registry.ts";
import type { Rulebook } from "./rulebook.ts";
import { featuresOf } from "./rulebook.ts";

export interface Offer extends Proposal {
  title: string;
  startsWork: boolean;
  /** Why it can't be done as it stands. */
  refusal?: Refusal;
}

/** What this seat can do now. Hand over `secret` for the referee alone. */
export function offers(book: Rulebook, view: View, actor: Actor): Offer[] {
  const { open } = view;
  const refereeing = actor.role === "referee" ? [book, ...featuresOf(book)] : [];
  return featuresOf(book)
    .flatMap((feature) => feature.proposals?.(open, book) ?? [])
    .concat(refereeing.flatMap((part) => part.refereeProposals?.(view) ?? []))
    .sort((a, b) => Number(a.rare ?? false) - Number(b.rare ?? false))
    .filter(({ command }) => !checkPermission(book, open, actor, command))
    .map((proposal) => {
      const kind = commandKind(book, proposal.command.type);
      return {
        ...proposal,
        title: kind.title,
        startsWork: startsWork(kind),
        // Judged when it is looked at, for a long book has thousands. One with blanks is judged once they are filled.
        get refusal() {
          const parsed = parseCommand(book, proposal.command);
          return parsed.refusal ? undefined : check(book, view, actor, parsed.value);
        },
      };
    });
}
