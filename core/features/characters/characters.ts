import * as v from "valibot";
import { command } from "../../engine/command.ts";
import { tableEvent } from "../../engine/event.ts";
import type { Feature } from "../../engine/feature.ts";
import { changesFrom, describeChanges } from "../../forms/describe-values.ts";
import {
  type Draft,
  edits,
  flag,
  group,
  id,
  integer,
  money,
  name,
  type Option,
  optional,
  prompted,
  withDefault,
} from "../../forms/field.ts";
import { LIMITS } from "../../forms/limits.ts";
import { proposeFor } from "../../forms/proposal.ts";
import { refuse, type Verdict } from "../../forms/refusal.ts";
import type { Actor } from "../../state/commit.ts";
import { amend, find, must } from "../../state/register.ts";
import type { Kinds, Open } from "../../state/state.ts";
import type { Character } from "./state.ts";

export function presentCharacters<K extends Kinds>(open: Open<K>): Character<K>[] {
  return Object.values(open.characters).filter((character) => !character.retired);
}

/** The character with this id, unless they have retired. */
export function presentCharacter<K extends Kinds>(open: Open<K>, id: string): Character<K> | undefined {
  const character = find(open.characters, id);
  return character?.retired ? undefined : character;
}

/** A character's own thing, such as a lot, unless they have retired. */
export function ifOwnerPresent<T extends { character: string }>(open: Open, thing: T | undefined): T | undefined {
  return thing && presentCharacter(open, thing.character) && thing;
}

/** Everyone but the character whose form it is. */
export function otherCharacters(open: Open, draft: Draft): Option<string>[] {
  return presentCharacters(open)
    .filter(({ id }) => id !== draft.character)
    .map(({ id, name }) => ({ value: id, label: name }));
}

export function checkPresent(open: Open, character: string): Verdict {
  return find(open.characters, character)?.retired === false
    ? undefined
    : refuse("unknown-character", "There is no such character in this lab.");
}

export function actsFor(open: Open, actor: Actor, character: string | null): boolean {
  return actor.role === "referee" || (actor.role === "player" && find(open.characters, character)?.seat === actor.seat);
}

export function seatsOf(open: Open, characters: readonly (string | undefined)[]): string[] {
  return characters.flatMap((character) => find(open.characters, character)?.seat ?? []);
}

export function checkRecipient(open: Open, from: string, to: string): Verdict {
  return from === to ? refuse("same-character", "They have it already. Choose someone else.") : checkPresent(open, to);
}

const characterName = name({ label: "Name" });
const willHelp = flag({ label: "Will help others", help: "Other players may ask this character into their work." });
const details = { name: optional(characterName), willHelp: optional(willHelp) };

const characterAdded = tableEvent(
  "character.added",
  (book) => ({ character: id, seat: id, name: v.string(), sheet: book.sheet, purseCp: integer, willHelp: v.boolean() }),
  {
    evolve(open, { character, seat, name, sheet, purseCp, willHelp }) {
      open.characters[character] = {
        id: character,
        seat,
        name,
        sheet,
        purseCp,
        willHelp,
        conditions: [],
        retired: false,
      };
    },
    describe: ({ name }) => `${name} comes to the laboratory.`,
  },
);

const characterEdited = tableEvent(
  "character.edited",
  (book) => ({ character: id, changes: v.strictObject(details), sheet: v.strictObject(edits(book.sheet.entries)) }),
  {
    evolve(open, { character, changes, sheet }) {
      amend(open.characters, character, (before) => ({ ...changes, sheet: { ...before.sheet, ...sheet } }));
    },
    describe({ character, changes, sheet }, formatter) {
      const told = describeChanges(
        { ...formatter.book.sheet.entries, ...details },
        { ...changes, ...sheet },
        formatter,
      );
      return `${formatter.name(character)}'s sheet is changed. ${told}.`;
    },
  },
);

const characterRetired = tableEvent(
  "character.retired",
  { character: id, retired: v.boolean() },
  {
    evolve: (open, { character, retired }) => amend(open.characters, character, () => ({ retired })),
    describe: ({ character, retired }, { name }) =>
      `${name(character)} ${retired ? "leaves" : "returns to"} the laboratory.`,
  },
);

function checkRoom(open: Open): Verdict {
  return presentCharacters(open).length < LIMITS.characters
    ? undefined
    : refuse("too-many-characters", `A lab can have ${LIMITS.characters} characters at once. Retire one first.`);
}

export const addCharacter = command(
  "character.add",
  (book) => ({
    name: characterName,
    sheet: prompted(book.sheet, { label: "Sheet", input: "group", fields: book.sheet.entries }),
    purseCp: withDefault(
      money({ label: "Purse", help: "What they bring. Costs come out of it, or become a debt." }),
      0,
    ),
    willHelp: withDefault(willHelp, false),
  }),
  {
    title: "Add a character",
    creates: "character",
    check: checkRoom,
    checkShare: (open, _command, seat) =>
      Object.values(open.characters).filter((each) => each.seat === seat).length < LIMITS.charactersOfAPlayer
        ? undefined
        : refuse(
            "too-many-characters",
            `A player can add ${LIMITS.charactersOfAPlayer} characters. Ask the referee to add another, and give them to you.`,
          ),
    resolve(step, { name, sheet, purseCp, willHelp }) {
      if (step.seat === null) throw new Error("A character needs a seat");
      step.emit(characterAdded, {
        character: step.newId("character"),
        seat: step.seat,
        name,
        sheet,
        purseCp,
        willHelp,
      });
    },
  },
);

const editCharacter = command(
  "character.edit",
  (book) => ({
    character: id,
    name: details.name,
    sheet: optional(group(edits(book.sheet.entries), { label: "Sheet" })),
    willHelp: details.willHelp,
  }),
  {
    title: "Edit the sheet",
    edits: true,
    resolve(step, { character, name, willHelp, sheet = {} }) {
      const before = must(step.open.characters, character);
      const changes = changesFrom(before, { name, willHelp });
      step.emit(characterEdited, { character, changes, sheet: changesFrom(before.sheet, sheet) });
    },
  },
);

export const retireCharacter = command(
  "character.retire",
  { character: id },
  {
    title: "Retire",
    resolve: (step, { character }) => step.emit(characterRetired, { character, retired: true }),
  },
);

export const recallCharacter = command(
  "character.recall",
  { retired: id },
  {
    title: "Bring back",
    owner: (open, { retired }) => find(open.characters, retired)?.id,
    check: (open, { retired }) =>
      find(open.characters, retired)?.retired
        ? checkRoom(open)
        : refuse("unknown-character", "No such character has retired."),
    resolve: (step, { retired }) => step.emit(characterRetired, { character: retired, retired: false }),
  },
);

export const characters: Feature = {
  commands: [addCharacter, editCharacter, retireCharacter, recallCharacter],
  events: [characterAdded, characterEdited, characterRetired],
  blank: () => ({ open: { characters: {} } }),
  proposals: (open, character) =>
    proposeFor(presentCharacter(open, character), ({ name, sheet, willHelp }) => [
      editCharacter.draft({ character, name, sheet: { ...sheet }, willHelp }),
      retireCharacter.draft({ character }),
    ]).map((proposal) => ({ ...proposal, rare: retireCharacter.is(proposal.command) })),
  ownerOf: (open, { character }) => find(open.characters, character)?.id,
  actsFor,
  checkBefore: ({ open }, { character }) => (character === undefined ? undefined : checkPresent(open, character)),
  nameOf: (open, id) => find(open.characters, id)?.name,
  seatsConcerned: (open, { character }) => seatsOf(open, [character]),
};
