import type * as v from "valibot";
import type { Step } from "../../engine/step.ts";
import type { Forecast } from "../../forms/forecast.ts";
import type { Good } from "../../forms/good.ts";
import type { Verdict } from "../../forms/refusal.ts";
import type { Register } from "../../state/register.ts";
import type { Command, Kinds, Open } from "../../state/state.ts";
import type { Character } from "../characters/state.ts";
import type { Lot } from "../stores/state.ts";

export interface Phase {
  /** What is going on, in words. */
  phase: string;
  /** The character and their helpers can do nothing else meanwhile. */
  supervised: boolean;
  /** When this phase ends; null if that is secret, or waits on a choice. */
  dueAt: number | null;
  /** When the whole work ends, if the table knows. */
  endsAt: number | null;
}

export interface Activity<K extends Kinds = Kinds> extends Phase {
  id: string;
  character: string;
  helpers: readonly string[];
  title: string;
  startedAt: number;
  phaseAt: number;
  /** Counts its phases, so that two that end at one moment are different timers. */
  beat: number;
  work: K["work"];
  /** It is a feature's own, of this kind, and needs no laboratory. Its `work` is empty, and no rulebook is handed it. */
  errand?: string;
}

/** What sees a piece of work through. */
export interface Overseer<K extends Kinds = Kinds> {
  /** An activity's phase has come to its end. */
  onDue(step: Step<K>, activity: Activity<K>): void;
  checkInterruption?(activity: Activity<K>): Verdict;
  onInterrupt(step: Step<K>, activity: Activity<K>): void;
  forecastInterruption(open: Open<K>, activity: Activity<K>): Forecast;
}

/** Work that every rulebook has, and that is done away from the bench. */
export interface Errand extends Overseer {
  /** The type of the command that starts it. */
  kind: string;
  waysToStart(open: Open, character: Character): Iterable<Command>;
}

declare module "../../engine/feature.ts" {
  interface Feature {
    errand?: Errand;
  }
}

/** Supervised work that stands still, as one of those who do it is away. */
export interface Pause {
  /** What was going on. */
  phase: string;
  /** What was left of that phase, and of the whole, as far as the table knew. */
  dueIn: number | null;
  endsIn: number | null;
}

/** What starting some work takes. */
export interface Outlay {
  costCp: number;
  /** The part of that cost which isn't paid again if the work is repeated. */
  onceCp?: number;
  takings?: readonly { lot: Lot; units: number }[];
  /** What the stores lack for it, whether or not that can be bought. */
  wanting?: readonly Good[];
  /** How long it keeps the character busy. */
  seconds: number;
  /** How long it then goes on by itself; null if the table can't know. */
  unattendedSeconds?: number | null;
  /** The dice decide how long it takes, and `seconds` is only the average. */
  varies?: boolean;
  /** What it will pay on the way, on average, less what it gets back. */
  laterCp?: number;
}

declare module "../../engine/command.ts" {
  interface CommandRule<K extends Kinds, C> {
    /** For work that needs no choices on the way, and so can be planned. */
    outlay?(open: Open<K>, command: C): Outlay;
    /** For a command that starts several kinds of work, of which only some can be planned. */
    needsChoices?(command: Command): boolean;
    /** For work that can be done but is seldom wanted, and so is suggested after all the rest. */
    isUnlikely?(open: Open<K>, command: Command): boolean;
    /** What a plan calls it, where its title and its subject don't make a phrase. */
    titleInPlan?(open: Open<K>, command: C): string | undefined;
    /** For work, such as a lesson, that leaves nothing to do once it has succeeded. A plan of it stops there. */
    succeedsOnce?(command: C): boolean;
  }
}

declare module "../../engine/event.ts" {
  interface Told<F> {
    /** What a summary of finished work lists as learnt. */
    learnt?(event: F): string;
    /** Damage to the laboratory, which a summary adds up. What is minor gets no sentence of its own there. */
    breakage?(event: F): { lossCp: number; isMinor?: boolean };
  }
}

declare module "../../forms/field.ts" {
  interface Wording {
    /** It makes the work start again by itself, which in a plan is the plan's business. */
    repeats?: boolean;
    /** Where a command has it, this is what the work is done with, though other commands of that type have none. */
    isSubject?: boolean;
  }
}

declare module "../../state/state.ts" {
  interface Kinds {
    /** What an activity remembers between its steps. */
    work: object;
  }
  interface Open<K extends Kinds> {
    activities: Register<Activity<K>>;
    /** By character: the game time at which they come back by themselves, if they do. */
    away: Register<{ until: number | null }>;
    paused: Register<Pause>;
  }
  interface Secret {
    /** By activity, the due times that the table isn't told. */
    dueAt: Record<string, number>;
    /** By activity, what was left of a secret time when it was paused. */
    dueIn: Record<string, number>;
    /** Activities whose rolls wait for the referee. */
    inHand: Record<string, true>;
  }
}

declare module "../../engine/rulebook.ts" {
  interface Rulebook<K extends Kinds> extends Overseer<K> {
    work: v.GenericSchema<unknown, K["work"]>;
    /** How many activities can run at once, or null for any number. */
    slots(open: Open<K>): number | null;
    /** For each kind of work, the ways in which this character could start it. Make a long list `lazily`. */
    waysToStart(open: Open<K>, character: Character<K>): Iterable<Command>[];
  }
}
