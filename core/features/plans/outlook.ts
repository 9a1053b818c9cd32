import { checkRules, forecast } from "../../engine/check.ts";
import type { Rulebook } from "../../engine/rulebook.ts";
import type { Forecast } from "../../forms/forecast.ts";
import type { Verdict } from "../../forms/refusal.ts";
import { find, must } from "../../state/register.ts";
import type { Command, Open } from "../../state/state.ts";
import { listed, uncapitalised } from "../../text/words.ts";
import type { Outlay } from "../bench/state.ts";
import { commandOf, keepsFloor, outlayOf, waitingFor } from "./judging.ts";
import type { Entry, Plan } from "./state.ts";

// What entries should bring, were the laboratory to stay as it is today but for the stores that they use up.

export type Order = Pick<Entry, "work" | "left" | "until">;

/** Wants that leave the odds and the time as they are. */
const SHORTAGES = ["missing-ingredient", "cannot-afford"];

/** The lab with nothing on the bench, and nobody away. */
export function idle(open: Open): Open {
  return { ...open, activities: {}, waits: {}, away: {} };
}

/** The same with its repairs done, and stores of its own to take from. */
export function cleared(open: Open): Open {
  return { ...idle(open), repairs: {}, lots: { ...open.lots } };
}

function takeOut({ lots }: Open, takings: NonNullable<Outlay["takings"]>): void {
  for (const { lot, units } of takings) {
    if (units < lot.units) lots[lot.id] = { ...lot, units: lot.units - units };
    else delete lots[lot.id];
  }
}

function isForeseeable(book: Rulebook, open: Open, command: Command): boolean {
  const refusal = checkRules(book, { open }, command);
  return !refusal || SHORTAGES.includes(refusal.code);
}

export interface Run {
  /** Of one start. */
  odds(): Forecast;
  /** Of each start in turn, as far as there is anything to work on. */
  outlays: [Outlay, ...Outlay[]];
}

/** Takes from the stores of a `cleared` lab. Gives nothing for work that the rules can say nothing of yet. */
export function runOf(book: Rulebook, open: Open, character: string, { work, left }: Order): Run | undefined {
  const parsed = commandOf(book, character, work);
  if (parsed.refusal || !isForeseeable(book, open, parsed.value)) return undefined;
  const command = parsed.value;
  const before = { ...open, lots: { ...open.lots } };
  let outlay = outlayOf(book, open, command);
  const outlays: Run["outlays"] = [outlay];
  for (takeOut(open, outlay.takings ?? []); outlays.length < left; takeOut(open, outlay.takings ?? [])) {
    // Once nothing more is taken from the stores, every start is like the last.
    if (outlay.takings?.length) {
      if (!isForeseeable(book, open, command)) break;
      outlay = outlayOf(book, open, command);
    }
    outlays.push({ ...outlay, costCp: outlay.costCp - (outlay.onceCp ?? 0) });
  }
  return { outlays, odds: () => forecast(book, before, command) };
}

/** Of every start in a plan that can be foreseen. */
export function outlaysOf(book: Rulebook, open: Open, { character, entries }: Plan): Outlay[] {
  const ahead = cleared(open);
  return entries.flatMap((entry) => runOf(book, ahead, character, entry)?.outlays ?? []);
}

export const costOf = (outlays: readonly Outlay[]): number => outlays.reduce((sum, { costCp }) => sum + costCp, 0);

/** What the purse lacks for the whole plan. */
export function shortfallOf(book: Rulebook, open: Open, plan: Plan): number {
  const costCp = costOf(outlaysOf(book, open, plan));
  return Math.max(0, costCp + (plan.entries[0]?.floorCp ?? 0) - must(open.characters, plan.character).purseCp);
}

/** One character's work laid end to end, with the lab's slots to themselves. */
export class Schedule {
  /** When each piece of work ends. Infinity stands for a time that the table can't know. */
  private readonly ends: number[];

  constructor(
    private readonly slots: number | null,
    private freeAt: number,
    underWay: readonly number[] = [],
  ) {
    this.ends = [...underWay];
  }

  /** Gives the time at which it ends. */
  add({ seconds, unattendedSeconds = 0 }: Outlay, { until }: Pick<Entry, "until">): number {
    const slotFreeAt = this.slots === null ? undefined : this.ends.sort((a, b) => b - a)[this.slots - 1];
    const leftAt = Math.max(this.freeAt, slotFreeAt ?? 0) + seconds;
    const endsAt = leftAt + (unattendedSeconds ?? Number.POSITIVE_INFINITY);
    this.freeAt = until === "done" ? leftAt : endsAt;
    this.ends.push(endsAt);
    return endsAt;
  }

  get doneAt(): number | undefined {
    const last = Math.max(this.freeAt, ...this.ends);
    return Number.isFinite(last) ? last : undefined;
  }
}

/** The names of what it needs, and that is neither in the stores nor for sale. */
export const lackingFor = ({ wanting = [] }: Outlay): string =>
  listed(wanting.flatMap(({ name, priceCp }) => (priceCp === null ? name : [])));

export interface Outlook {
  /** When the character will have nothing more to do, if the table can know. */
  doneAt?: number;
  /** They stop then for want of this, with some of the plan left. It is money, or goods that can't be bought. */
  runsShort?: string;
  /** Or they come then to this entry, by its title, which couldn't start as things stand. */
  doubtful?: string;
}

/** Supposes that no entry stops early, and that nobody else wants the slots. */
export function outlookOf(book: Rulebook, open: Open, character: string, now: number): Outlook {
  const own = Object.values(open.activities).filter((work) => [work.character, ...work.helpers].includes(character));
  const known = (time: number | null): number => time ?? Number.POSITIVE_INFINITY;
  const entries = find(open.plans, character)?.entries ?? [];
  const reopenings = entries.length > 0 ? Object.values(open.repairs).map(({ shutUntil }) => shutUntil ?? now) : [];
  const freeAt = Math.max(now, ...reopenings, ...own.map(({ supervised, dueAt }) => (supervised ? known(dueAt) : now)));
  const schedule = new Schedule(
    book.slots(open),
    freeAt,
    own.map(({ endsAt }) => known(endsAt)),
  );
  const ahead = cleared(open);
  let { purseCp } = must(open.characters, character);
  for (const entry of entries) {
    const outlays = runOf(book, ahead, character, entry)?.outlays;
    if (!outlays) return { doneAt: schedule.doneAt, doubtful: entry.title };
    if (outlays.length < entry.left) return {};
    for (const outlay of outlays) {
      if (!keepsFloor(purseCp, outlay.costCp, entry.floorCp)) return { doneAt: schedule.doneAt, runsShort: "money" };
      if (lackingFor(outlay)) return { doneAt: schedule.doneAt, runsShort: lackingFor(outlay) };
      purseCp -= outlay.costCp;
      schedule.add(outlay.varies ? { ...outlay, seconds: Number.POSITIVE_INFINITY } : outlay, entry);
    }
  }
  return { doneAt: schedule.doneAt };
}

export const doubtOf = (title: string): string => `As things stand, they can't ${uncapitalised(title)}.`;

/** What a plan waits for. A full bench mustn't hide what would stop it even with a vessel free. */
export function obstacleToPlan(book: Rulebook, open: Open, plan: Plan): Verdict {
  const first = waitingFor(book, open, plan);
  const next = first?.code === "no-free-slot" ? waitingFor(book, idle(open), plan) : undefined;
  return next && !next.temporary ? next : first;
}
