import { supervisedBy } from "../../../core/features/bench/activities.ts";
import { hasWork, ownCharacters } from "../../../core/features/bench/starting.ts";
import type { Activity } from "../../../core/features/bench/state.ts";
import type { Lab } from "../../client/lab.ts";
import { showStart } from "../../forms/dialogs.tsx";

export function canStartWork({ book, open, actor }: Lab): boolean {
  return ownCharacters(open, actor).some((character) => hasWork(book, open, character));
}

/** When all of this seat's characters are busy, the work that the first of them is at. */
export function workInTheWay({ open, actor }: Lab): Activity | undefined {
  const own = ownCharacters(open, actor);
  const [first] = own;
  return first && own.every(({ id }) => supervisedBy(open, id)) ? supervisedBy(open, first.id) : undefined;
}

/** Opens the sheet for the character with this id, or else for the first of this seat's who is free. */
export function startWork(lab: Lab, character?: string): void {
  showStart(lab, { character });
}
