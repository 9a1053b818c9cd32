import { totalsOf } from "../../../dice/odds.ts";
import { footingFor, type Moment, timeDice } from "../checks.ts";
import { ACTION_NAMES, type Card, FATE, WORKING_HOURS } from "../tables.ts";

// "Fog" is disadvantage on Intelligence checks from any condition, counted in the units of Time that it has left.

const LONGEST_ACTION = Math.max(...ACTION_NAMES.flatMap((action) => totalsOf(timeDice(action))));

export interface Clock {
  time: number;
  fog: number;
}

/** Fog that must outlast Rubedo is all one, however long. */
export function clockAt(time: number, fog: number): Clock {
  return { time: Math.max(0, time), fog: Math.max(0, Math.min(fog, time > 0 ? time + LONGEST_ACTION : 1)) };
}

export function later({ time, fog }: Clock, units: number): Clock {
  return clockAt(time - units, fog - units);
}

export function momentAfter({ work, startedAt }: Moment, units: number): Moment {
  return { work: { ...work, spent: work.spent + units }, startedAt };
}

export function clockOf(moment: Moment): Clock {
  const { time } = moment.work.qualities;
  let fog = 0;
  while (fog < time + LONGEST_ACTION && footingFor(momentAfter(moment, fog), "rubedo", false).fogged) fog++;
  return clockAt(time, fog);
}

/** The fog that a card brings, if it isn't saved against. */
export function fogFrom({ affliction }: Card, hoursPerUnit: number): number {
  if (affliction?.condition.checks?.int !== "disadvantage") return 0;
  if (typeof affliction.days !== "number") throw new Error("The coach needs fog to last a fixed number of days");
  return Math.ceil((affliction.days * WORKING_HOURS) / hoursPerUnit);
}

export function longestFog(hoursPerUnit: number): number {
  return Math.max(...FATE.rows.map(([, , card]) => fogFrom(card, hoursPerUnit)));
}
