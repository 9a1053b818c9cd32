import type * as v from "valibot";
import type { Fields } from "../forms/field.ts";
import type { Forecast } from "../forms/forecast.ts";
import type { Verdict } from "../forms/refusal.ts";
import type { Activity, Character, Kinds, Lot, Open, State, View } from "../state/state.ts";
import type { Coinage } from "../text/money.ts";
import type { Command, CommandKind } from "./command.ts";
import type { EventKind } from "./event.ts";
import type { Step } from "./step.ts";

/** A set of fields, and the proof that they parse to `T`. */
export type Form<T> = v.GenericSchema<unknown, T> & { entries: Fields };

export interface TimerKind<K extends Kinds = Kinds> {
  kind: string;
  /** Derived from state, oldest subject first. */
  due(state: State<K>): { subject: string; due: number; beat?: number }[];
  /** Must change the state so that this timer is no longer due. */
  fire(step: Step<K>, subject: string): void;
}

/** Something that could be done, filled in with likely answers. */
export interface Proposal {
  /** The id of the character, lot, activity or grimoire entry on whose card it belongs. */
  about: string;
  command: Command;
}

export interface RecipeRules<K extends Kinds> {
  fields: Form<K["recipe"]>;
  /** Other headings that a spreadsheet may give each field. */
  aliases?: Record<string, readonly string[]>;
  /** What the table sees of a page until someone learns it, if that isn't all of it. */
  veil?(details: K["recipe"]): K["recipe"] | undefined;
  starter?(): { name: string; details: K["recipe"] }[];
}

export interface Taking {
  units: number;
  /** What is `used` has its effect; what is `consumed` only goes into some work. */
  how: "used" | "consumed" | "given" | "sold" | "discarded" | "lost";
  /** The new lot that they have become. */
  into?: string;
}

/** The parts of the game that bring commands, events and timers. */
export interface Definitions<K extends Kinds = Kinds> {
  commands: readonly CommandKind<K>[];
  events: readonly EventKind<K>[];
  timers?: readonly TimerKind<K>[];
}

export interface Rulebook<K extends Kinds = Kinds> extends Definitions<K> {
  id: string;
  sheet: Form<K["sheet"]>;
  settings: Form<K["settings"]>;
  lab: Form<K["lab"]>;
  work: v.GenericSchema<unknown, K["work"]>;
  nature: v.GenericSchema<unknown, K["nature"]>;
  /** For a rulebook whose things are made from a book that the referee keeps. */
  recipes?: RecipeRules<K>;
  /** For a laboratory that has a worth of its own, which damage comes off. */
  value?: { of(open: Open<K>): number; lose(step: Step<K>, lossCp: number): void };
  blank(): { open: K["open"]; secret: K["secret"] };
  coinage(settings: K["settings"]): Coinage;
  /** How many activities can run at once, or null for any number. */
  slots(open: Open<K>): number | null;
  /** An activity's phase has come to its end. */
  onDue(step: Step<K>, activity: Activity<K>): void;
  checkInterruption?(activity: Activity<K>): Verdict;
  onInterrupt(step: Step<K>, activity: Activity<K>): void;
  forecastInterruption(open: Open<K>, activity: Activity<K>): Forecast;
  proposals(open: Open<K>, character: Character<K>): Proposal[];
  refereeProposals?(view: View<K>): Proposal[];
  /** Units have left a lot, for a rulebook that knows something of them that the table doesn't. */
  onTaken?(step: Step<K>, lot: Lot<K>, taking: Taking): void;
  describeNature(lot: Lot<K>, nature: K["nature"]): string[];
}
