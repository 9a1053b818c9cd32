import { type Expression, operate, type Pool, parseNotation, totalOf } from "./notation.ts";

/** Each total that can come up, with its chance. */
export type Odds = ReadonlyMap<number, number>;

export function certainly(total: number): Odds {
  return new Map([[total, 1]]);
}

export function combine(left: Odds, right: Odds, join: (left: number, right: number) => number): Odds {
  const odds = new Map<number, number>();
  for (const [a, chanceOfA] of left) {
    for (const [b, chanceOfB] of right) {
      const total = join(a, b);
      odds.set(total, (odds.get(total) ?? 0) + chanceOfA * chanceOfB);
    }
  }
  return odds;
}

function oddsOfPool(pool: Pool): Odds {
  const faces = Array.from({ length: pool.sides }, (_, index) => index + 1);
  if (!pool.keep) {
    const die: Odds = new Map(faces.map((face) => [face, 1 / pool.sides]));
    return Array<Odds>(pool.count)
      .fill(die)
      .reduce((sum, next) => combine(sum, next, (a, b) => a + b));
  }
  // Rules keep from two or three dice at most, so walking every throw is cheap.
  let throws: number[][] = [[]];
  for (let die = 0; die < pool.count; die++) throws = throws.flatMap((rest) => faces.map((face) => [...rest, face]));
  const odds = new Map<number, number>();
  for (const total of throws.map((thrown) => totalOf(pool, thrown))) {
    odds.set(total, (odds.get(total) ?? 0) + 1 / throws.length);
  }
  return odds;
}

function oddsOfExpression(expression: Expression): Odds {
  if (expression.kind === "number") return certainly(expression.value);
  if (expression.kind === "pool") return oddsOfPool(expression);
  const { operator, left, right } = expression;
  return combine(oddsOfExpression(left), oddsOfExpression(right), (a, b) => operate(operator, a, b));
}

export function oddsOf(notation: string): Odds {
  return oddsOfExpression(parseNotation(notation));
}

export function totalsOf(notation: string): number[] {
  return [...oddsOf(notation).keys()].sort((a, b) => a - b);
}

export function meanOf(odds: Odds, value: (total: number) => number): number {
  let mean = 0;
  for (const [total, chance] of odds) mean += chance * value(total);
  return tidied(mean);
}

/** Sums of twentieths drift in the last place, and a chance of 1.0000000000000002 is no chance. */
export function tidied(sum: number): number {
  return Number(sum.toPrecision(13));
}

export function chanceOf(odds: Odds, holds: (total: number) => boolean): number {
  return meanOf(odds, (total) => (holds(total) ? 1 : 0));
}
