import type { Caller } from "./client.ts";

export const ROLL = { type: "dice.roll", notation: "3d6" };
export const SECRET_ROLL = { ...ROLL, secret: true };

export const advance = (seconds: number) => ({ type: "clock.advance", seconds });

/** A week of work, then a wait of secret length. */
export const experiment = (character: string) => ({ type: "opera.experiment", character, substance: "salt", units: 1 });

export async function addCharacter(seat: Caller, name = "Maria"): Promise<string> {
  return (await seat.send({ type: "character.add", name, sheet: { skill: 4 } })).created;
}
