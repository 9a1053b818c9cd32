import type { Roller } from "../../../core/engine/dice-source.ts";

/**
 * What the dice alone will total, by purpose. A number comes up every time; a list is used in order, and may hold
 * a list of faces where the total won't do. `Breath save` also matches `Breath save: Ann` and `Breath save (DC 9)`.
 */
export type Script = Record<string, number | (number | number[])[]>;

export function isFor(purpose: string, name: string): boolean {
  return purpose === name || purpose.startsWith(`${name}: `) || purpose.startsWith(`${name} (`);
}

export function facesTotalling(total: number, sides: readonly number[]): number[] {
  let left = total - sides.length;
  const faces = sides.map((most) => {
    const pips = Math.min(left, most - 1);
    left -= pips;
    return 1 + pips;
  });
  if (total < sides.length || left > 0) throw new Error(`Dice of ${sides} sides can't total ${total}`);
  return faces;
}

export function scripted(script: Script, otherwise: Roller): Roller {
  const lines = Object.entries(structuredClone(script));
  return (ask) => {
    const line = lines.find(([name]) => isFor(ask.purpose, name))?.[1];
    const next = Array.isArray(line) ? line.shift() : line;
    if (next === undefined) return otherwise(ask);
    return Array.isArray(next) ? next : facesTotalling(next, ask.sides);
  };
}
