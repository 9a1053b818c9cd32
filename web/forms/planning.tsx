import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { check } from "../../core/engine/check.ts";
import { commandKind, parseCommand } from "../../core/engine/registry.ts";
import { checkFree } from "../../core/features/bench/activities.ts";
import { isPlannable } from "../../core/features/bench/starting.ts";
import { addEntry, termFields } from "../../core/features/plans/adding.ts";
import { idle } from "../../core/features/plans/outlook.ts";
import type { Draft, Fields } from "../../core/forms/field.ts";
import type { Parsed } from "../../core/forms/parse.ts";
import type { Command, View } from "../../core/state/state.ts";
import { type Lab, useLab } from "../client/lab.ts";
import { Details } from "../ui/details.tsx";
import { Tick } from "./controls.tsx";
import { FieldList } from "./fields.tsx";
import { Tiles } from "./tiles.tsx";

const COUNTS = [
  { value: 1, label: "One" },
  { value: 3, label: "Three" },
  { value: 5, label: "Five" },
  { value: undefined, label: "More…" },
];
const FIRST_OF_MORE = 10;

/** How the start sheet's work is to be repeated, or put off. */
export interface Planning {
  isPossible: boolean;
  /** Whatever else is filled in, it will go in the plan. */
  isCertain: boolean;
  terms: Draft;
  setTerms(terms: Draft): void;
  /** It is to wait in the plan, though more than time stands in its way. */
  anyway: boolean;
  setAnyway(anyway: boolean): void;
  recast(work: Command, view: View): Parsed<Command>;
}

function entryFor({ book }: Lab, { character, ...work }: Command, terms: Draft): Draft {
  const fields = commandKind(book, work.type).fields(book);
  const kept = Object.entries(work).filter(([key]) => !fields[key]?.prompt?.repeats);
  return { type: addEntry.type, character, work: Object.fromEntries(kept), ...terms };
}

/** Work starts by hand if it can, and is wanted once. Otherwise it goes in the character's plan. */
export function usePlanning(command: Command): Planning {
  const { character = "" } = command;
  const lab = useLab();
  const { book, actor, open } = lab;
  const [terms, setTerms] = useState<Draft>({ times: 1, until: "done", floorCp: 0, serverDice: false });
  const [anyway, setAnyway] = useState(false);
  const isPossible = isPlannable(book, command);
  const isCertain = isPossible && (terms.times !== 1 || (character in open.characters && !!checkFree(open, character)));
  function recast(work: Command, view: View): Parsed<Command> {
    if (!isPossible) return { value: work };
    const refusal = check(book, view, actor, work);
    if (!refusal && terms.times === 1) return { value: work };
    const lasting = refusal && check(book, { open: idle(view.open) }, actor, work);
    if (lasting && !lasting.temporary && !(lasting.ground === "refused" && anyway)) return { refusal: lasting };
    const serverDice = view.open.settings.dice !== "server" && terms.serverDice;
    return parseCommand(book, entryFor(lab, work, { ...terms, serverDice }));
  }
  return { isPossible, isCertain, terms, setTerms, anyway, setAnyway, recast };
}

function Terms({ fields, planning }: { fields: Fields; planning: Planning }): ComponentChildren {
  const { book, open } = useLab();
  const { terms, setTerms } = planning;
  return <FieldList {...{ fields, open }} coinage={book.coinage(open.settings)} draft={terms} onChange={setTerms} />;
}

export function HowMany({ planning }: { planning: Planning }): ComponentChildren {
  const { terms, setTerms } = planning;
  const [typing, setTyping] = useState(false);
  return (
    <>
      <Tiles<unknown>
        legend="How many?"
        options={COUNTS}
        chosen={typing ? undefined : terms.times}
        onChoose={(times) => {
          setTyping(times === undefined);
          setTerms({ ...terms, times: times ?? FIRST_OF_MORE });
        }}
      />
      {typing && <Terms fields={{ times: termFields.times }} planning={planning} />}
    </>
  );
}

/** The rest of an entry's terms. */
export function WhenToStop({ planning, hasDice }: { planning: Planning; hasDice: boolean }): ComponentChildren {
  const { until, floorCp, serverDice } = termFields;
  return (
    <>
      {hasDice && <Terms fields={{ serverDice }} planning={planning} />}
      <Details summary="When to stop">
        <Terms fields={planning.terms.times === 1 ? { floorCp } : { until, floorCp }} planning={planning} />
      </Details>
    </>
  );
}

/** For a plan that the purse won't pay for. */
export function Borrow({ debtCp, planning }: { debtCp: number; planning: Planning }): ComponentChildren {
  const { formatter, open } = useLab();
  const { terms, setTerms } = planning;
  if (debtCp === 0 || open.settings.debt !== "allow") return null;
  return (
    <Tick
      checked={Number(terms.floorCp) <= -debtCp}
      onChange={(on) => setTerms({ ...terms, floorCp: on ? -debtCp : 0 })}
    >
      Go {formatter.money(debtCp)} into debt for it
    </Tick>
  );
}
