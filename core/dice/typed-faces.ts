import { diceAlone, parseNotation, sidesOf } from "./notation.ts";

export type TypedFace = number | "00";

/** Faces read off real dice, where percentile dice show 100 as 00. */
export function facesFromTable(notation: string, typed: readonly TypedFace[]): number[] {
  const dice = sidesOf(parseNotation(notation));
  return typed.map((face, index) => (dice[index] === 100 && Number(face) === 0 ? 100 : Number(face)));
}

export function facesMistake(notation: string, typed: readonly TypedFace[]): string | undefined {
  const expression = parseNotation(notation);
  const dice = sidesOf(expression);
  if (typed.length !== dice.length) {
    return `${diceAlone(expression)} needs ${dice.length === 1 ? "one face" : `${dice.length} faces`}, not ${typed.length}`;
  }
  const wrong = facesFromTable(notation, typed).findIndex((face, index) => face < 1 || face > (dice[index] ?? 0));
  return wrong < 0 ? undefined : `a d${dice[wrong]} can't show ${typed[wrong]}`;
}
