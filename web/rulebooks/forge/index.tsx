import type { ComponentChildren } from "preact";
import { actsFor, presentCharacters } from "../../../core/features/characters/characters.ts";
import { brew } from "../../../core/rulebooks/forge/brew.ts";
import { percentFor, talentOf } from "../../../core/rulebooks/forge/chance.ts";
import { grantHandful } from "../../../core/rulebooks/forge/learning.ts";
import { LEVELS } from "../../../core/rulebooks/forge/tables.ts";
import type { Alchemist, Forge } from "../../../core/rulebooks/forge/types.ts";
import type { View } from "../../../core/state/state.ts";
import { capitalised } from "../../../core/text/words.ts";
import { useLab } from "../../client/lab.ts";
import type { Pages } from "../../client/rulebook-pages.ts";
import { AskButton } from "../../forms/buttons.tsx";
import { idOf, LongList } from "../../ui/long-list.tsx";
import { onDemand } from "../../ui/on-demand.tsx";
import { looks } from "./looks.ts";
import { terms } from "./terms.ts";

function Untaught({ open }: View<Forge>): ComponentChildren {
  const lab = useLab();
  const taught = new Set(Object.values(open.recipes).flatMap(({ knownBy }) => knownBy));
  const untaught = presentCharacters(open).filter(({ id }) => actsFor(open, lab.actor, id) && !taught.has(id));
  function noticeFor({ id, name }: Alchemist): ComponentChildren {
    const grant = lab.offersOn(id).find(({ command }) => grantHandful.is(command));
    return (
      <div class="notice spread">
        <p>{name} knows no recipe yet. The referee grants them, and another alchemist can teach one.</p>
        {grant && <AskButton look="primary" command={grant.command} about={name} />}
      </div>
    );
  }
  return (
    <LongList items={untaught} keyOf={idOf}>
      {noticeFor}
    </LongList>
  );
}

function Chances({ character: { sheet } }: { character: Alchemist }): ComponentChildren {
  return (
    <ul class="chips" aria-label="Chance at each level">
      <li>
        Talent <b>{talentOf(sheet)}</b>
      </li>
      {LEVELS.map((level) => (
        <li key={level}>
          {capitalised(level)} <b>{percentFor(sheet, level)}%</b>
        </li>
      ))}
    </ul>
  );
}

export const pages: Pages<Forge> = {
  ...looks,
  terms,
  blurbs: { [brew.type]: "Make a concoction from a known recipe." },
  mishapOccasion: "after a brew fizzles",
  figures: (open) => [{ label: "Equipment", text: capitalised(open.lab.equipment) }],
  BenchNotice: Untaught,
  Grimoire: onDemand(async () => (await import("./grimoire.tsx")).Grimoire),
  CharacterDetails: Chances,
  rules: async () => (await import("./rules.ts")).CHAPTERS,
  demo: async () => (await import("./demo.ts")).demo,
};
