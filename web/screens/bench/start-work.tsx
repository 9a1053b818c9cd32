import { hasWork, ownCharacters } from "../../../core/features/bench/starting.ts";
import type { Lab } from "../../client/lab.ts";
import { showStart } from "../../forms/dialogs.tsx";

export function canStartWork({ book, open, actor }: Lab): boolean {
  return ownCharacters(open, actor).some((character) => hasWork(book, open, character));
}

/** Opens the sheet for the character with this id, or else for the first of this seat's who is free. */
export function startWork(lab: Lab, character?: string): void {
  showStart(lab, { character });
}
