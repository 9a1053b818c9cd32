import { diceAlone, parseNotation, sidesOf } from "./notation.ts";
import { diceInWords } from "./words.ts";

export type TypedFace = number | "00";

/** A d10 shows 10 as 0, and percentile dice show 100 as 00. */
const HIGHEST_AS_ZERO = [10, 100];

/** Faces as they are read off real dice. */
export function facesFromTable(notation: string, typed: readonly TypedFace[]): number[] {
  const dice = sidesOf(parseNotation(notation));
  return typed.map((face, index) => {
    const sides = dice[index] ?? 0;
    return Number(face) === 0 && HIGHEST_AS_ZERO.includes(sides) ? sides : Number(face);
  });
}

export function facesMistake(notation: string, typed: readonly TypedFace[]): string | undefined {
  const expression = parseNotation(notation);
  const dice = sidesOf(expression);
  if (typed.length !== dice.length) {
    return `rolling ${diceInWords(diceAlone(expression))} gives ${dice.length === 1 ? "one number" : `${dice.length} numbers`}, not ${typed.length}`;
  }
  const wrong = facesFromTable(notation, typed).findIndex((face, index) => face < 1 || face > (dice[index] ?? 0));
  return wrong < 0 ? undefined : `a d${dice[wrong]} can't show ${typed[wrong]}`;
}
