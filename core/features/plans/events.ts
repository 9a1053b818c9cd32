import * as v from "valibot";
import { commandSchema } from "../../engine/command.ts";
import { tableEvent } from "../../engine/event.ts";
import { rewindTarget } from "../../engine/rewind.ts";
import type { Rulebook } from "../../engine/rulebook.ts";
import { isUndoable } from "../../engine/voiding.ts";
import { id, integer } from "../../forms/field.ts";
import type { Commit } from "../../state/commit.ts";
import { find } from "../../state/register.ts";
import type { Open } from "../../state/state.ts";
import { counted, uncapitalised } from "../../text/words.ts";
import { activityFinished, activityStarted } from "../bench/activities.ts";
import { characterMoved } from "../seats/seats.ts";
import { type Entry, type Plan, UNTILS } from "./state.ts";

function change(open: Open, character: string, changes: (plan: Plan) => Partial<Plan>): void {
  const plan = find(open.plans, character) ?? { character, entries: [], live: false, beat: 0, stuckOn: null };
  open.plans[character] = { ...plan, ...changes(plan), beat: plan.beat + 1 };
}

/** What stopped one entry says nothing of the next. */
function changeEntries(open: Open, character: string, changed: (entries: readonly Entry[]) => Entry[]): void {
  change(open, character, ({ entries: before, stuckOn }) => {
    const entries = changed(before).filter(({ left }) => left > 0);
    return { entries, stuckOn: entries[0] === before[0] ? stuckOn : null };
  });
}

function changeEntry(open: Open, character: string, entry: string, changes: (entry: Entry) => Partial<Entry>): void {
  changeEntries(open, character, (entries) =>
    entries.map((each) => (each.id === entry ? { ...each, ...changes(each) } : each)),
  );
}

function sendToBack({ plans }: Open, character: string): void {
  const plan = find(plans, character);
  delete plans[character];
  if (plan) plans[character] = plan;
}

/** Behind all who wait, but ahead of those who are having their turn. */
function joinQueue(open: Open, character: string): void {
  sendToBack(open, character);
  for (const work of Object.values(open.activities)) sendToBack(open, work.character);
}

/** As in "brew Salve, 3 times". */
export function describeEntry({ title, left, until }: Pick<Entry, "title" | "left" | "until">): string {
  if (left === 1) return uncapitalised(title);
  const times = left === 2 ? "twice" : counted(left, "time");
  return `${uncapitalised(title)}, ${until === "done" ? times : `up to ${times}, stopping at the first ${until}`}`;
}

const named = { character: id, entry: id, title: v.string() };
const termFields = { times: integer, until: v.picklist(UNTILS), floorCp: integer, serverDice: v.boolean() };

export const entryAdded = tableEvent(
  "plan.added",
  { ...named, work: commandSchema, ...termFields },
  {
    evolve(open, { character, entry, title, work, times, until, floorCp, serverDice }) {
      const isNew = !find(open.plans, character)?.live;
      const added = { id: entry, title, work, left: times, until, floorCp, serverDice };
      change(open, character, ({ entries }) => ({ entries: [...entries, added], live: true }));
      if (isNew) joinQueue(open, character);
    },
    touches: ({ character }) => character,
    describe: ({ character, title, times, until }, { name }) =>
      `${name(character)} plans to ${describeEntry({ title, left: times, until })}.`,
  },
);

export const entryEdited = tableEvent(
  "plan.edited",
  { ...named, ...termFields },
  {
    evolve: (open, { character, entry, times, until, floorCp, serverDice }) =>
      changeEntry(open, character, entry, () => ({ left: times, until, floorCp, serverDice })),
    touches: ({ character }) => character,
    routine: true,
    describe: ({ character, title, times, until }, { name }) =>
      `${name(character)} now plans to ${describeEntry({ title, left: times, until })}.`,
  },
);

export const entryRemoved = tableEvent(
  "plan.removed",
  { ...named, done: v.optional(v.literal(true)) },
  {
    evolve(open, { character, entry }) {
      changeEntry(open, character, entry, () => ({ left: 0 }));
      // Whoever empties a plan needn't be told that it has run out.
      change(open, character, ({ entries }) => ({ live: entries.length > 0 }));
    },
    touches: ({ character }) => character,
    routine: true,
    describe: ({ character, title, done }, { name }) =>
      `${name(character)} no longer ${done ? "needs" : "plans"} to ${uncapitalised(title)}.`,
  },
);

export const entryMoved = tableEvent(
  "plan.moved",
  { ...named, before: v.nullable(id) },
  {
    evolve: (open, { character, entry, before }) =>
      changeEntries(open, character, (entries) => {
        const others = entries.filter(({ id }) => id !== entry);
        const place = before === null ? others.length : others.findIndex(({ id }) => id === before);
        return others.toSpliced(place, 0, ...entries.filter(({ id }) => id === entry));
      }),
    routine: true,
    describe: ({ character }, { name }) => `${name(character)}'s plan is put in a new order.`,
  },
);

/** The work's own events are beside it. */
export const entryStarted = tableEvent(
  "plan.started",
  { character: id, entry: id, activity: id, costCp: integer, serverDice: v.boolean() },
  {
    evolve(open, { character, entry, activity, costCp, serverDice }) {
      changeEntry(open, character, entry, ({ left }) => ({ left: left - 1 }));
      open.planned[activity] = { character, entry, costCp, serverDice };
    },
  },
);

export const planWaits = tableEvent(
  "plan.waiting",
  { ...named, code: v.string(), reason: v.string(), stuck: v.boolean() },
  {
    evolve: (open, { character, code, stuck }) => change(open, character, () => ({ stuckOn: stuck ? code : null })),
    news: "waiting",
    isNews: ({ stuck }) => stuck,
    describe: ({ character, reason, stuck }, { name }) =>
      `${name(character)}'s plan ${stuck ? "is stuck" : "waits"}. ${reason}`,
  },
);

export const planEnded = tableEvent(
  "plan.ended",
  { character: id },
  {
    evolve: (open, { character }) => change(open, character, () => ({ live: false })),
    news: "waiting",
    describe: ({ character }, { name }) => `${name(character)}'s plan has run out.`,
  },
);

export const planEvents = [entryAdded, entryEdited, entryRemoved, entryMoved, entryStarted, planWaits, planEnded];

function followClock(open: Open, commit: Commit, book: Rulebook): void {
  // An undo may leave the clock at the end of an advance whose work is still to be done again.
  if (rewindTarget(commit) !== undefined) open.plansAt = Math.min(open.plansAt, commit.gameTime);
  // It passes over other entries about seats, whose times may then lie ahead.
  else if (isUndoable(book, commit) || commit.events.some(characterMoved.is)) open.plansAt = commit.gameTime;
}

/** What plans make of everyone else's events. */
export function followCommit(open: Open, commit: Commit, book: Rulebook): void {
  for (const event of commit.events) {
    if (activityStarted.is(event)) sendToBack(open, event.character);
    if (!activityFinished.is(event)) continue;
    const work = find(open.planned, event.activity);
    if (!work) continue;
    delete open.planned[event.activity];
    const entry = find(open.plans, work.character)?.entries.find(({ id }) => id === work.entry);
    if (entry?.until === event.outcome) changeEntry(open, work.character, work.entry, () => ({ left: 0 }));
  }
  if (Object.values(open.plans).some(({ live }) => live)) followClock(open, commit, book);
}
