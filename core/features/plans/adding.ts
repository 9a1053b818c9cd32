import * as v from "valibot";
import { check } from "../../engine/check.ts";
import { command, commandSchema, titleOf } from "../../engine/command.ts";
import { commandKind, registryOf } from "../../engine/registry.ts";
import type { Rulebook } from "../../engine/rulebook.ts";
import { flag, id, money, oneOf, type Values, whole, withDefault } from "../../forms/field.ts";
import { LIMITS } from "../../forms/limits.ts";
import { forbid, malformed, type Refusal, refuse, type Verdict } from "../../forms/refusal.ts";
import { find } from "../../state/register.ts";
import type { Open } from "../../state/state.ts";
import { inMidSentence } from "../../text/goods.ts";
import { formatNumber } from "../../text/words.ts";
import { subjectField, subjectName } from "../bench/ways.ts";
import { checkAlchemist } from "../characters/present.ts";
import { entryAdded } from "./events.ts";
import { forecastEntry } from "./forecast.ts";
import { checkKind, commandOf, livePlans, playerOf } from "./judging.ts";
import { cleared } from "./outlook.ts";
import type { Entry } from "./state.ts";

export const termFields = {
  times: whole(1, LIMITS.planTimes, { label: "How many times" }),
  until: oneOf(
    [
      { value: "done", label: "When they are all done" },
      { value: "success", label: "At the first success" },
      { value: "failure", label: "At the first failure" },
    ],
    { label: "Stop" },
  ),
  floorCp: money(
    {
      label: "Keep in the purse",
      help: "The plan waits before it would leave less. A minus sign allows that much debt.",
    },
    -LIMITS.moneyCp,
  ),
  serverDice: flag({
    label: "Let Athanor roll for this work",
    help: "It then makes all of the work's rolls, even the referee's, and the clock doesn't stop for real dice.",
    when: ({ settings }) => settings.dice !== "server",
  }),
};

const fields = {
  character: id,
  work: v.pipe(commandSchema, v.description("A command that starts work, less its character.")),
  times: withDefault(termFields.times, 1),
  until: withDefault(termFields.until, "done"),
  floorCp: withDefault(termFields.floorCp, 0),
  serverDice: withDefault(termFields.serverDice, false),
};

type Wish = Values<typeof fields>;

export function checkStartsRoom(open: Open, more: number): Verdict {
  const starts = livePlans(open).flatMap(({ entries }) => entries.map(({ left }) => left));
  const room = LIMITS.plannedStarts - starts.reduce((sum, left) => sum + left, 0);
  return more <= Math.max(0, room)
    ? undefined
    : refuse(
        "too-many-starts",
        `A laboratory's plans can hold ${formatNumber(LIMITS.plannedStarts)} pieces of work, and there is room for ${formatNumber(Math.max(0, room))} more. Trim a plan first.`,
      );
}

function inWork(refusal: Refusal): Refusal {
  const { field, mistake } = refusal;
  return field && mistake ? { ...refusal, ...malformed(`work.${field}`, mistake) } : refusal;
}

/** What the rules refuse today they may allow later, so only what can never be right is turned down. */
function checkWork(open: Open, { character, work }: Wish, book: Rulebook): Verdict {
  if ((work.character ?? character) !== character)
    return forbid("not-your-character", "That work is another character's. Add it to their own plan.");
  const kind = registryOf(book).commands.get(work.type);
  const unplannable = kind && checkKind(book, work);
  if (unplannable) return unplannable;
  const parsed = commandOf(book, character, work);
  if (parsed.refusal) return inWork(parsed.refusal);
  const repeating = Object.keys(work).find((key) => kind?.fields(book)[key]?.prompt?.repeats);
  if (repeating) return malformed(`work.${repeating}`, "can't be used in a plan, which repeats work by its own times");
  const refusal = check(book, { open: cleared(open) }, playerOf(open, character), parsed.value);
  return refusal && refusal.ground !== "refused" ? inWork(refusal) : undefined;
}

function titleFor(verb: string, subject: string | undefined): string {
  return subject ? `${verb}${verb.includes(" ") ? ":" : ""} ${inMidSentence(subject)}` : verb;
}

function entryOf(book: Rulebook, open: Open, id: string, wish: Wish): Entry {
  const { character, times, floorCp, serverDice } = wish;
  const parsed = commandOf(book, character, wish.work);
  if (parsed.refusal) throw new Error("A checked entry can't be read");
  const { character: _, ...work } = parsed.value;
  const kind = commandKind(book, work.type);
  const until = wish.until === "done" && kind.succeedsOnce?.(parsed.value) ? "success" : wish.until;
  // A lot may be gone by the time that the entry waits for it, so its name is kept.
  const base = subjectField(book, work) === "lot" ? undefined : find(open.lots, work.lot);
  const title =
    (kind.titleInPlan?.(open, parsed.value) ??
      titleFor(titleOf(kind, parsed.value), subjectName(book, open, parsed.value))) +
    (base ? `, on ${inMidSentence(base.name)}` : "");
  return { id, work, title, left: times, until, floorCp, serverDice };
}

export const addEntry = command("plan.add", fields, {
  title: "Add to the plan",
  creates: "entry",
  check: (open, wish, book) =>
    checkAlchemist(open, wish.character) ??
    checkWork(open, wish, book) ??
    ((find(open.plans, wish.character)?.entries.length ?? 0) < LIMITS.planEntries
      ? checkStartsRoom(open, wish.times)
      : refuse("too-many-entries", `A plan can have ${LIMITS.planEntries} entries. Remove one first.`)),
  resolve(step, wish) {
    const { id: entry, left: times, ...rest } = entryOf(step.book, step.open, step.newId("entry"), wish);
    step.emit(entryAdded, { character: wish.character, entry, times, ...rest });
  },
  forecast: (open, wish, book) => forecastEntry(book, open, wish.character, entryOf(book, open, "", wish)),
});
