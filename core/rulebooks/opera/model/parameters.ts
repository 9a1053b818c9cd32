import { totalsOf } from "../../../dice/odds.ts";
import { lookUp, type RollTable } from "../../../dice/table.ts";
import * as T from "./tables.ts";
import type { Dice, OperaStep } from "./types.ts";

/** One roll that an opus records. */
export interface Parameter {
  key: string;
  label: string;
  dice: string;
  /** What the text multiplies the dice by. The log shows it, and the opus keeps the dice alone. */
  times?: number;
  /** The totals that it can keep; any other is rolled again. */
  totals(): number[];
  reading(total: number): string;
  /** The roll that calls for this one, and on which totals. */
  hangsFrom?: { key: string; when(total: number): boolean };
}

type Roll = Pick<Parameter, "dice" | "times" | "totals" | "reading">;

function onTable<E>(table: RollTable<E>, words: (entry: E) => string = String): Roll {
  return {
    dice: table.dice,
    totals: () => totalsOf(table.dice).filter((total) => table.rows.some(([from, to]) => from <= total && total <= to)),
    reading: (total) => words(lookUp(table, total)),
  };
}

function asRolled(dice: string): Roll {
  return { dice, totals: () => totalsOf(dice), reading: String };
}

function under<E>(key: string, table: RollTable<E>, ...entries: NoInfer<E>[]): Parameter["hangsFrom"] {
  return { key, when: (total) => entries.includes(lookUp(table, total)) };
}

const ofResult = (...results: T.ResultName[]): Parameter["hangsFrom"] => under("result", T.RESULTS, ...results);
const feet = (distance: number): string => `${distance} feet`;

function parameter(key: string, label: string, roll: Roll, hangsFrom?: Parameter["hangsFrom"]): Parameter {
  return { key, label, ...roll, hangsFrom };
}

/** In the order in which the text rolls them. Stored opera use these keys. */
// biome-ignore format: a row a line
export const PARAMETERS: readonly Parameter[] = [
  parameter("result", "Result", onTable(T.RESULTS)),
  parameter("appearance", "Appearance", onTable(T.APPEARANCES), ofResult("change in appearance")),
  parameter("likeness", "Likeness", onTable(T.LIKENESSES), under("appearance", T.APPEARANCES, "likeness")),
  parameter("colour", "Colour", onTable(T.COLOURS), under("appearance", T.APPEARANCES, "colour")),
  parameter("transparency", "Transparency", onTable(T.TRANSPARENCIES), under("appearance", T.APPEARANCES, "transparency")),
  parameter("reflectiveness", "Reflectiveness", onTable(T.REFLECTIONS), under("appearance", T.APPEARANCES, "reflectiveness")),
  parameter("quality", "Quality", onTable(T.QUALITIES), ofResult("change in quality")),
  parameter("direction", "Shrink or grow", onTable(T.DIRECTIONS), ofResult("change in quantity")),
  parameter("amount", "Amount", onTable(T.AMOUNTS, ({ shrink, grow }) => `÷${shrink} or ×${grow}`), ofResult("change in quantity")),
  parameter("glowDistance", "Glow: distance", onTable(T.GLOW_DISTANCES, feet), ofResult("glow")),
  parameter("glowIntensity", "Glow: intensity", onTable(T.GLOW_INTENSITIES), ofResult("glow")),
  parameter("glowCharacter", "Glow: character", onTable(T.GLOW_CHARACTERS), ofResult("glow")),
  parameter("glowDuration", "Glow: duration", onTable(T.GLOW_DURATIONS, ({ words }) => words), ofResult("glow")),
  parameter("magnetRange", "Magnetism: range", { ...onTable(T.MAGNET_RANGES, feet), times: lookUp(T.MAGNET_RANGES, 1) }, ofResult("magnetism")),
  parameter("magnetIntensity", "Magnetism: intensity", asRolled("3d10"), ofResult("magnetism")),
  parameter("radiation", "Radiation: how often", onTable(T.RADIATION_RATES), ofResult("radiation")),
  parameter("absorbs", "Energy absorbed", onTable(T.ENERGIES), ofResult("absorb energy", "transform energy")),
  // Ruling: Transform energy always rolls its optional capacity and delay.
  parameter("capacity", "Storage capacity", asRolled("1d10"), ofResult("absorb energy", "transform energy")),
  parameter("releases", "Energy released", onTable(T.ENERGIES), ofResult("transform energy")),
  parameter("releaseIntensity", "Intensity of release", onTable(T.RELEASE_INTENSITIES), ofResult("transform energy")),
  parameter("delay", "Release delay", onTable(T.RELEASE_DELAYS, (delay) => (delay.includes(" ") ? delay : `${delay}s`)), ofResult("transform energy")),
  parameter("delayLength", "Length of delay", asRolled("1d6"), under("delay", T.RELEASE_DELAYS, "day", "turn", "round")),
  parameter("trigger", "Trigger", onTable(T.ENERGIES), under("delay", T.RELEASE_DELAYS, "on a trigger")),
  parameter("stepsUp", "Transmutation: steps up", asRolled("1d20"), ofResult("true transmutation")),
  parameter("stepsDown", "Transmutation: steps down", asRolled("1d10"), ofResult("true transmutation")),
];

export function isCalledFor({ hangsFrom }: Parameter, dice: Readonly<Record<string, unknown>>): boolean {
  if (!hangsFrom) return true;
  const total = dice[hangsFrom.key];
  const parent = PARAMETERS.find(({ key }) => key === hangsFrom.key);
  return typeof total === "number" && parent !== undefined && isCalledFor(parent, dice) && hangsFrom.when(total);
}

function rollParameter(step: OperaStep, { label, dice, times = 1 }: Parameter, secret: boolean): number {
  return step.roll(label, times === 1 ? dice : `${dice}x${times}`, { secret }) / times;
}

/** Rolls every parameter that is called for and isn't among those kept. */
export function rollResult(
  step: OperaStep,
  kept: Readonly<Record<string, number | undefined>> = {},
  secret = false,
): Dice {
  const dice: Record<string, number> = {};
  for (const parameter of PARAMETERS) {
    if (!isCalledFor(parameter, dice)) continue;
    const allowed = parameter.totals();
    let total = kept[parameter.key];
    while (total === undefined || !allowed.includes(total)) total = rollParameter(step, parameter, secret);
    dice[parameter.key] = total;
  }
  return dice;
}

/** The dice less one parameter and all that hangs from it. */
export function without(dice: Dice, key: string): Dice {
  const { [key]: _dropped, ...rest } = dice;
  return Object.fromEntries(recorded(rest).map(({ parameter, total }) => [parameter.key, total]));
}

export function recorded(dice: Dice): { parameter: Parameter; total: number }[] {
  return PARAMETERS.flatMap((parameter) => {
    const total = dice[parameter.key];
    return total !== undefined && isCalledFor(parameter, dice) ? [{ parameter, total }] : [];
  });
}
