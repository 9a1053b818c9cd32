import { totalsOf } from "../../../dice/odds.ts";
import { footingFor, type Moment, timeDice } from "../checks.ts";
import { ACTION_NAMES, type Card, FATE, WORKING_HOURS } from "../tables.ts";

// "Fog" is disadvantage on Intelligence checks from any condition, counted in the units of Time that it has left.

const LONGEST_ACTION = Math.max(...ACTION_NAMES.flatMap((action) => totalsOf(timeDice(action))));
const LONGEST_RUBEDO = Math.max(...totalsOf(timeDice("rubedo")));

export interface Clock {
  time: number;
  fog: number;
  /** Whether the mishap chart is used, and if so whether Fate's once-only explosion has come up. */
  chart: "unused" | "ahead" | "past";
}

/** Fog that must outlast the last roll that it bears on is all one. That is Rubedo's check, or with the chart, the saves after it. */
function mostFog({ time, chart }: Clock): number {
  return (time > 0 ? time + LONGEST_ACTION : 1) + (chart === "unused" ? 0 : LONGEST_RUBEDO);
}

export function withFog(clock: Clock, fog: number): Clock {
  return { ...clock, fog: Math.max(0, Math.min(fog, mostFog(clock))) };
}

export function later(clock: Clock, units: number): Clock {
  return withFog({ ...clock, time: Math.max(0, clock.time - units) }, clock.fog - units);
}

export function momentAfter({ work, startedAt }: Moment, units: number): Moment {
  return { work: { ...work, spent: work.spent + units }, startedAt };
}

export function clockOf(moment: Moment): Clock {
  const { qualities, chart, drawn } = moment.work;
  const past = FATE.rows.some(([, , card]) => card.explosion && drawn.includes(card.title));
  const clock: Clock = { time: qualities.time, fog: 0, chart: chart ? (past ? "past" : "ahead") : "unused" };
  while (clock.fog < mostFog(clock) && footingFor(momentAfter(moment, clock.fog), "rubedo", false).fogged) clock.fog++;
  return clock;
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
