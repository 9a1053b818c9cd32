import type { Proposal } from "../../engine/feature.ts";
import { otherCharacters } from "../../features/characters/characters.ts";
import { lotsOf } from "../../features/stores/lots.ts";
import type { Command } from "../../state/state.ts";
import { apprenticesOf, desert, dismiss, editApprentice, hire } from "./apprentices.ts";
import { combine, isCombinable } from "./combine.ts";
import { decipher } from "./decipher.ts";
import { MIN_LAB_VALUE_CP } from "./disaster.ts";
import { execute } from "./execute.ts";
import { experiment } from "./experiment.ts";
import { burn, operaOf, rate, rename } from "./grimoire.ts";
import { hazardsOf } from "./hazards.ts";
import { invest } from "./laboratory.ts";
import { substanceAt } from "./model/substances.ts";
import type { Alchemist, OperaOpen, Opus } from "./model/types.ts";
import { modifiable, modify } from "./modify.ts";
import { perfect } from "./perfect.ts";
import { alter, buy, grant } from "./shelves.ts";
import { handOut, pass } from "./unfamiliar.ts";

/** The cheapest base that earns a bonus and is worth having changed. */
const BASE = { substance: "salt", units: 10 };

function workOn(open: OperaOpen, { id: opus, character, procedure }: Opus): Command[] {
  const held = { character, opus };
  if (!procedure) return [{ type: decipher.type, ...held }];
  const second = operaOf(open, character).find((other) => other.id !== opus && isCombinable(other));
  return [
    { type: execute.type, ...held, ...BASE },
    { type: perfect.type, ...held },
    { type: modify.type, ...held, parameter: modifiable(procedure)[0]?.value },
    ...(second && procedure.results.length === 1 ? [{ type: combine.type, ...held, second: second.id }] : []),
  ];
}

function keepingOf(open: OperaOpen, { id: opus, character, name, procedure }: Opus): Command[] {
  const [other] = otherCharacters(open, { character });
  return [
    { type: rename.type, character, opus, name },
    ...(other ? [{ type: pass.type, character, opus, to: other.value }] : []),
    ...(procedure ? [{ type: rate.type, character, opus, rating: procedure.rating }] : []),
    { type: burn.type, character, opus },
  ];
}

export function proposals(open: OperaOpen, { id: character }: Alchemist): Proposal[] {
  const on = (about: string, commands: Command[]): Proposal[] => commands.map((command) => ({ about, command }));
  return [
    ...on(character, [
      { type: experiment.type, character, ...BASE },
      { type: buy.type, character, ...BASE },
      { type: hire.type, character },
      { type: invest.type, character, valueCp: MIN_LAB_VALUE_CP },
      { type: grant.type, character, ...BASE },
      { type: handOut.type, character },
    ]),
    ...operaOf(open, character).flatMap((opus) => on(opus.id, [...workOn(open, opus), ...keepingOf(open, opus)])),
    ...apprenticesOf(open, character).flatMap(({ id: apprentice, name, loyalty, saveBreath }) =>
      on(apprentice, [
        { type: editApprentice.type, character, apprentice, name, loyalty, saveBreath },
        { type: desert.type, character, apprentice },
        { type: dismiss.type, character, apprentice },
      ]),
    ),
    ...lotsOf(open, character).flatMap((held) => {
      const { id: lot, nature } = held;
      const properties = nature?.properties.map(({ text }) => text) ?? [];
      return on(lot, [
        ...hazardsOf(held),
        { type: alter.type, lot, substance: substanceAt(nature?.substance ?? 0).name, properties },
      ]);
    }),
  ];
}
