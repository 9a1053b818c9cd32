import * as v from "valibot";
import { conditionEnded } from "../../features/conditions/conditions.ts";
import { flag, id, withDefault } from "../../forms/field.ts";
import { refuse } from "../../forms/refusal.ts";
import { must } from "../../state/register.ts";
import { d20 } from "./checks.ts";
import { AFFLICTIONS, MEDICINE_DC } from "./tables.ts";
import { type Alchemist, bonus, command, tableEvent } from "./types.ts";

export function coughs({ conditions }: Alchemist): boolean {
  return conditions.some(({ name }) => name === AFFLICTIONS.cough.name);
}

export const coughTreated = tableEvent(
  "challenge.treated",
  { character: id, cured: v.boolean() },
  {
    describe: ({ character, cured }, { name }) =>
      `${name(character)}'s cough is treated, and ${cured ? "goes" : "stays"}.`,
  },
);

export const cure = command(
  "challenge.cure",
  {
    character: id,
    magic: withDefault(flag({ label: "With magic that cures disease" }), false),
    bonus: withDefault(
      bonus(
        "The healer's Medicine bonus",
        `Otherwise it takes a check at DC ${MEDICINE_DC}. Another try is for the referee to allow.`,
      ),
      0,
    ),
  },
  {
    title: "Treat the cough",
    check: (open, { character }) =>
      coughs(must(open.characters, character)) ? undefined : refuse("unknown-condition", "They have no cough."),
    resolve(step, { character, magic, bonus }) {
      const cured = magic || step.roll(`Medicine (DC ${MEDICINE_DC})`, d20("plain", bonus)) >= MEDICINE_DC;
      step.emit(coughTreated, { character, cured });
      if (cured) step.emit(conditionEnded, { character, name: AFFLICTIONS.cough.name });
    },
  },
);
