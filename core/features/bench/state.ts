import type * as v from "valibot";
import type { Step } from "../../engine/step.ts";
import type { Forecast } from "../../forms/forecast.ts";
import type { Verdict } from "../../forms/refusal.ts";
import type { Register } from "../../state/register.ts";
import type { Command, Kinds, Open } from "../../state/state.ts";
import type { Character } from "../characters/state.ts";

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
}

declare module "../../state/state.ts" {
  interface Kinds {
    /** What an activity remembers between its steps. */
    work: object;
  }
  interface Open<K extends Kinds> {
    activities: Register<Activity<K>>;
  }
  interface Secret {
    /** By activity, the due times that the table isn't told. */
    dueAt: Record<string, number>;
    /** Activities whose rolls wait for the referee. */
    inHand: Record<string, true>;
  }
}

declare module "../../engine/rulebook.ts" {
  interface Rulebook<K extends Kinds> {
    work: v.GenericSchema<unknown, K["work"]>;
    /** How many activities can run at once, or null for any number. */
    slots(open: Open<K>): number | null;
    /** For each kind of work, the ways in which this character could start it. Make a long list `lazily`. */
    waysToStart(open: Open<K>, character: Character<K>): Iterable<Command>[];
    /** An activity's phase has come to its end. */
    onDue(step: Step<K>, activity: Activity<K>): void;
    checkInterruption?(activity: Activity<K>): Verdict;
    onInterrupt(step: Step<K>, activity: Activity<K>): void;
    forecastInterruption(open: Open<K>, activity: Activity<K>): Forecast;
  }
}
