import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { check, checkPermission, forecast } from "../../core/engine/check.ts";
import { titleOf } from "../../core/engine/command.ts";
import { type Offer, offerOf } from "../../core/engine/offers.ts";
import { commandKind } from "../../core/engine/registry.ts";
import { checkFree } from "../../core/features/bench/activities.ts";
import { hasPlans, hasWork, ownCharacters, workOffers } from "../../core/features/bench/starting.ts";
import { allWays, kindKey, shortlist, subjectField, subjectName, wayKey } from "../../core/features/bench/ways.ts";
import type { Character } from "../../core/features/characters/state.ts";
import { addEntry } from "../../core/features/plans/adding.ts";
import { commandOf } from "../../core/features/plans/judging.ts";
import { idle } from "../../core/features/plans/outlook.ts";
import type { Fields } from "../../core/forms/field.ts";
import { STAKES } from "../../core/forms/forecast.ts";
import { find } from "../../core/state/register.ts";
import type { Command, Open, View } from "../../core/state/state.ts";
import { capitalised } from "../../core/text/words.ts";
import { Arms } from "../art/arms.tsx";
import { type Look, lookOf } from "../art/looks.ts";
import { Thing } from "../art/thing.tsx";
import type { CommandAnswer } from "../client/http.ts";
import { type Lab, useLab } from "../client/lab.ts";
import { lookIn, lookOfLot } from "../client/looks.ts";
import { ownFirst } from "../client/starter-book.ts";
import { Explained } from "../ui/explained.tsx";
import { Form } from "../ui/form.tsx";
import { Empty } from "../ui/section.tsx";
import { keepBegun } from "./begun-here.ts";
import { Tick } from "./controls.tsx";
import { FieldList } from "./fields.tsx";
import { useFilling } from "./filling.ts";
import { ForecastView } from "./forecast.tsx";
import { type Face, Picker } from "./picker.tsx";
import { Borrow, HowMany, usePlanning, WhenToStop } from "./planning.tsx";
import { Prospects } from "./prospects.tsx";
import "./start-sheet.css";

/** Whatever is known already: who, or the work itself. */
export interface Start {
  character?: string;
  command?: Command;
}

interface Ending {
  onDone(command: Command, answer: CommandAnswer): void;
  /** Leaves the sheet for the form of a command that would let the work start. */
  onMend(remedy: Command, about: string): void;
}

/** What the work is done with, if it is done with anything. */
function subjectOf({ book, open, pages }: Lab, command: Command): { name: string; look(): Look } | undefined {
  const name = subjectName(book, open, command);
  if (!name) return undefined;
  const id = String(command[subjectField(book, command) ?? ""]);
  const lot = find(open.lots, id);
  if (lot) return { name: capitalised(name), look: () => lookOfLot(pages, open, lot) };
  return { name, look: () => (find(open.recipes, id) ? lookIn(open, name) : { ...lookOf(name), shape: "scroll" }) };
}

/** Where work can wait its turn, what is on the bench stands in nobody's way. */
function unhurried({ book }: Lab, view: View): View {
  return hasPlans(book) ? { ...view, open: idle(view.open) } : view;
}

/** The work that the sheet opens on. Where a rulebook wants the choice made by hand, its subject is left blank. */
function likeliest(lab: Lab, character: Character): Command | undefined {
  const offers = workOffers(lab.book, unhurried(lab, lab.view), lab.actor, character);
  return (offers.find(({ refusal }) => !refusal) ?? offers[0])?.command;
}

/** Judging someone's work takes a while, and a referee has up to a hundred characters. */
const CHARACTERS_TRIED = 5;

function readiest({ book, view, open, actor }: Lab): Character | undefined {
  const own = ownCharacters(open, actor);
  const free = own.filter(({ id }) => !checkFree(open, id));
  const canStart = (each: Character): boolean => workOffers(book, view, actor, each).some(({ refusal }) => !refusal);
  return free.slice(0, CHARACTERS_TRIED).find(canStart) ?? [...free, ...own].find((each) => hasWork(book, open, each));
}

function whenFree(open: Open, character: string): string {
  if (find(open.away, character)) return "Away";
  if (!checkFree(open, character)) return "Free now";
  return find(open.plans, character)?.entries.length ? "After their plan" : "Busy";
}

function Who({ chosen, onChoose }: { chosen: Character; onChoose(who: Character): void }): ComponentChildren {
  const { book, open, actor } = useLab();
  const own = useMemo(() => {
    const all = ownCharacters(open, actor);
    return [false, true].flatMap((busy) => all.filter(({ id }) => !!checkFree(open, id) === busy));
  }, [open.characters, open.activities]);
  if (own.length < 2) return null;
  function faceOf(character: Character): Face {
    const disabled = !hasWork(book, open, character);
    const note = disabled ? "Knows no recipe" : whenFree(open, character.id);
    return { picture: <Arms of={character} />, note, disabled };
  }
  return (
    <Picker<Character>
      legend="Who?"
      icon="bench"
      {...{ chosen, faceOf, onChoose }}
      likely={own}
      total={own.length}
      all={() => own}
      keyOf={({ id }) => id}
      nameOf={({ name }) => name}
    />
  );
}

/** The subject is chosen by its picture, so the form neither asks for it nor falls back on another. */
function questionsOf({ book }: Lab, command: Command, planned: boolean): Fields {
  const subject = subjectField(book, command);
  return Object.fromEntries(
    Object.entries(commandKind(book, command.type).fields(book)).map(([key, field]) => [
      key,
      key === subject || (planned && field.prompt?.repeats) ? { ...field, prompt: undefined } : field,
    ]),
  );
}

function actionFor({ book, view, actor }: Lab, ready: Command | undefined): string {
  if (!ready || !addEntry.is(ready)) return "Begin";
  const { character, work, times } = ready;
  if (find(view.open.plans, character)?.entries.length) return "Add to the plan";
  const parsed = commandOf(book, character, work);
  const refusal = parsed.refusal ?? check(book, view, actor, parsed.value);
  if (!refusal) return `Begin the first of ${times}`;
  return refusal.code === "character-busy" ? "Do it next" : "Add to the plan";
}

function Sheet({ first, onDone, onMend }: { first: Command } & Ending): ComponentChildren {
  const lab = useLab();
  const { book, actor, pages } = lab;
  const [command, setCommand] = useState(first);
  const planning = usePlanning(command);
  const questions = questionsOf(lab, command, planning.isCertain);
  const form = useFilling(command, questions, conclude, planning.recast);
  const { ready } = form;
  const view = useMemo(() => unhurried(lab, form.view), [form.view]);
  const character = find(view.open.characters, command.character);
  const short = useMemo(() => character && shortlist(book, view, actor, character), [view, character]);
  if (!character || !short) return <Empty>That character is no longer in the laboratory.</Empty>;
  const subject = subjectField(book, command);
  const undecided = !!subject && command[subject] === undefined;
  const foreseen = ready && forecast(book, form.view.open, ready);
  const each = foreseen?.each ?? foreseen;
  const planned = !!ready && addEntry.is(ready);
  const mayWait =
    planning.isPossible && !undecided && (form.refusal?.ground === "refused" || (planned && planning.anyway));
  const remedy = form.refusal?.remedy && { character: character.id, ...form.refusal.remedy };
  const otherFacts = each?.facts.filter(({ label }) => !STAKES.includes(label)) ?? [];
  const recipe = subject ? find(view.open.recipes, String(command[subject])) : undefined;
  const manyKinds = short.ways.some((way) => kindKey(book, way.command) !== kindKey(book, command));

  function conclude(answer: CommandAnswer): void {
    if (ready && !planned && answer.created) keepBegun(lab.id, answer.created, ready);
    onDone(command, answer);
  }
  function choose(next: Command | undefined): void {
    if (!next) return;
    // To choose again what is chosen already keeps what was filled in.
    if (next.character === command.character && wayKey(book, next) === wayKey(book, command)) return;
    setCommand(next);
    form.restart(next);
  }
  function handTo(other: Character): void {
    const key = wayKey(book, command);
    const same = allWays(book, view, actor, other).find((way) => wayKey(book, way.command) === key);
    choose(same?.command ?? likeliest(lab, other));
  }
  function faceOf(way: Offer): Face {
    const thing = subjectOf(lab, way.command);
    // The one that is chosen is judged as it is filled in, above the button.
    const unsaid = !short?.obstacle && wayKey(book, way.command) !== wayKey(book, command);
    return {
      picture: <Thing look={thing?.look() ?? lookOf(way.title)} />,
      note: thing && (manyKinds || short?.total === 1) ? way.title : undefined,
      reason: unsaid ? way.refusal?.detail : undefined,
    };
  }

  return (
    <Form
      class="start"
      action={actionFor(lab, ready)}
      onSubmit={form.submit}
      obstacle={undecided ? (short.obstacle ?? "Choose what to work on.") : form.obstacle}
      lastWord={
        <div>
          {foreseen && <Prospects forecast={foreseen} several={planned && ready.times !== 1} />}
          <Borrow debtCp={foreseen?.debtCp ?? 0} planning={planning} />
          {remedy && !checkPermission(book, view.open, actor, remedy) && (
            <button type="button" onClick={() => onMend(remedy, character.name)}>
              {titleOf(commandKind(book, remedy.type), remedy)}
            </button>
          )}
          {mayWait && (
            <Tick checked={planning.anyway} onChange={planning.setAnyway}>
              Put it in the plan, to wait until it can start
            </Tick>
          )}
        </div>
      }
    >
      <div class="asks">
        <Who chosen={character} onChoose={handTo} />
        <Picker
          key={character.id}
          legend="What?"
          icon="grimoire"
          likely={short.ways}
          total={short.total}
          all={() => ownFirst(lab, allWays(book, view, actor, character), (way) => way.command.recipe)}
          chosen={undecided ? undefined : offerOf(book, view, actor, { command })}
          keyOf={(way) => wayKey(book, way.command)}
          nameOf={(way) => subjectOf(lab, way.command)?.name ?? way.title}
          faceOf={faceOf}
          onChoose={(way) => choose(way.command)}
        />
        {!undecided && (
          <small>
            <Explained>
              {(recipe && pages.effectOf?.(recipe, command.type)) ||
                pages.blurbOf?.(view.open, command) ||
                pages.blurbs[command.type]}
            </Explained>
          </small>
        )}
        {!undecided && planning.isPossible && <HowMany planning={planning} />}
        {!undecided && <FieldList key={`${character.id} ${wayKey(book, command)}`} {...form.questions} />}
        {(planned || planning.isCertain) && <WhenToStop planning={planning} hasDice={each?.means.rolls !== 0} />}
        {each && (each.target || otherFacts.length > 0) && (
          <details class="breakdown">
            <summary>How the odds are worked out</summary>
            <ForecastView label="The odds in full" forecast={{ ...each, warnings: [], facts: otherFacts }} />
          </details>
        )}
      </div>
    </Form>
  );
}

/** Who, what and go, for every kind of work in every rulebook. */
export function StartSheet({ character, command, ...ending }: Start & Ending): ComponentChildren {
  const lab = useLab();
  const named = find(lab.open.characters, character);
  const [first] = useState(() => {
    if (command) return command;
    const who = named ?? readiest(lab);
    return who && likeliest(lab, who);
  });
  if (first) return <Sheet first={first} {...ending} />;
  return <Empty>{named?.name ?? "Your alchemist"} knows no recipe yet. The referee grants them in the Grimoire.</Empty>;
}
