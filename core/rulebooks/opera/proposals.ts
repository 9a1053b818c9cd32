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
  if (!procedure) return [decipher.draft(held)];
  const second = operaOf(open, character).find((other) => other.id !== opus && isCombinable(other));
  return [
    execute.draft({ ...held, ...BASE }),
    perfect.draft(held),
    modify.draft({ ...held, parameter: modifiable(procedure)[0]?.value }),
    ...(second && procedure.results.length === 1 ? [combine.draft({ ...held, second: second.id })] : []),
  ];
}

function keepingOf(open: OperaOpen, { id: opus, character, name, procedure }: Opus): Command[] {
  const [other] = otherCharacters(open, { character });
  return [
    rename.draft({ character, opus, name }),
    ...(other ? [pass.draft({ character, opus, to: other.value })] : []),
    ...(procedure ? [rate.draft({ character, opus, rating: procedure.rating })] : []),
    burn.draft({ character, opus }),
  ];
}

export function proposals(open: OperaOpen, { id: character }: Alchemist): Proposal[] {
  const on = (about: string, commands: Command[]): Proposal[] => commands.map((command) => ({ about, command }));
  return [
    ...on(character, [
      experiment.draft({ character, ...BASE }),
      buy.draft({ character, ...BASE }),
      hire.draft({ character }),
      invest.draft({ character, valueCp: MIN_LAB_VALUE_CP }),
      grant.draft({ character, ...BASE }),
      handOut.draft({ character }),
    ]),
    ...operaOf(open, character).flatMap((opus) => on(opus.id, [...workOn(open, opus), ...keepingOf(open, opus)])),
    ...apprenticesOf(open, character).flatMap(({ id: apprentice, name, loyalty, saveBreath }) =>
      on(apprentice, [
        editApprentice.draft({ character, apprentice, name, loyalty, saveBreath }),
        desert.draft({ character, apprentice }),
        dismiss.draft({ character, apprentice }),
      ]),
    ),
    ...lotsOf(open, character).flatMap((held) => {
      const { id: lot, nature } = held;
      const properties = nature?.properties.map(({ text }) => text) ?? [];
      return on(lot, [
        ...hazardsOf(held),
        alter.draft({ lot, substance: substanceAt(nature?.substance ?? 0).name, properties }),
      ]);
    }),
  ];
}
