export const MAX_DICE = 100;
export const MAX_SIDES = 1000;
const MAX_TOTAL = 1e12;

export interface Pool {
  kind: "pool";
  count: number;
  sides: number;
  keep?: { end: "h" | "l"; count: number };
}

export type Operator = "+" | "-" | "x";

export type Expression =
  | Pool
  | { kind: "number"; value: number }
  | { kind: "operation"; operator: Operator; left: Expression; right: Expression };

class NotationError extends Error {}

const POOL = /(\d*)\s*d\s*(\d+|%)(?:\s*k([hl])\s*(\d*))?/iy;
const NUMBER = /\d{1,3}(?:,\d{3})+(?!\d)|\d+/y;

class Reader {
  private at = 0;

  constructor(private readonly text: string) {}

  whole(): Expression {
    const expression = this.sum();
    if (!this.take(/$/y)) this.fail("+, − or ×");
    return expression;
  }

  private sum(): Expression {
    let left = this.product();
    for (let sign = this.take(/[-+−–]/y); sign; sign = this.take(/[-+−–]/y)) {
      left = { kind: "operation", operator: sign[0] === "+" ? "+" : "-", left, right: this.product() };
    }
    return left;
  }

  private product(): Expression {
    let left = this.factor();
    while (this.take(/[x×*]/iy)) left = { kind: "operation", operator: "x", left, right: this.factor() };
    return left;
  }

  private factor(): Expression {
    if (this.take(/\(/y)) {
      const inner = this.sum();
      return this.take(/\)/y) ? inner : this.fail("a closing bracket");
    }
    const pool = this.take(POOL);
    if (pool) return poolFrom(pool);
    const number = this.take(NUMBER) ?? this.fail("dice such as 2d6, or a number");
    return { kind: "number", value: Number(number[0].replaceAll(",", "")) };
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    while (/\s/.test(this.text.charAt(this.at))) this.at++;
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private fail(expected: string): never {
    const place = this.at < this.text.length ? `at “${this.text.slice(this.at)}”` : "at the end";
    throw new NotationError(`needs ${expected} ${place}`);
  }
}

function poolFrom([, count, sides, end, kept]: RegExpExecArray): Pool {
  const pool: Pool = { kind: "pool", count: count ? Number(count) : 1, sides: sides === "%" ? 100 : Number(sides) };
  if (pool.count < 1 || pool.count > MAX_DICE) throw new NotationError(`can roll 1 to ${MAX_DICE} dice`);
  if (pool.sides < 2 || pool.sides > MAX_SIDES) throw new NotationError(`needs dice of 2 to ${MAX_SIDES} sides`);
  if (!end) return pool;
  const keep = kept ? Number(kept) : 1;
  if (keep < 1 || keep > pool.count) throw new NotationError(`can keep 1 to ${pool.count} of its dice`);
  return { ...pool, keep: { end: end.toLowerCase() === "h" ? "h" : "l", count: keep } };
}

function ceiling(expression: Expression): number {
  if (expression.kind === "number") return Math.max(1, expression.value);
  if (expression.kind === "pool") return expression.count * expression.sides;
  const [left, right] = [ceiling(expression.left), ceiling(expression.right)];
  return expression.operator === "x" ? left * right : left + right;
}

/** Throws on a mistake: ask `notationMistake` first about anything that a person typed. */
export function parseNotation(text: string): Expression {
  const expression = new Reader(text).whole();
  const dice = sidesOf(expression).length;
  if (dice < 1 || dice > MAX_DICE) throw new NotationError(`can roll 1 to ${MAX_DICE} dice`);
  if (ceiling(expression) > MAX_TOTAL) throw new NotationError("could total more than a million million");
  return expression;
}

export function notationMistake(text: string): string | undefined {
  try {
    parseNotation(text);
    return undefined;
  } catch (error) {
    if (error instanceof NotationError) return error.message;
    throw error;
  }
}

export function poolsOf(expression: Expression): Pool[] {
  if (expression.kind === "operation") return [...poolsOf(expression.left), ...poolsOf(expression.right)];
  return expression.kind === "pool" ? [expression] : [];
}

/** The sides of each die, in the order in which faces are listed. */
export function sidesOf(expression: Expression): number[] {
  return poolsOf(expression).flatMap((pool) => Array<number>(pool.count).fill(pool.sides));
}

/** What a person picks up from the table, without modifiers: `2d20kh1+5` is `2d20`. */
export function diceAlone(expression: Expression): string {
  return poolsOf(expression)
    .map((pool) => `${pool.count}d${pool.sides}`)
    .join("+");
}

export function formatNotation(expression: Expression): string {
  if (expression.kind === "number") return String(expression.value);
  if (expression.kind === "pool") {
    const { count, sides, keep } = expression;
    return `${count}d${sides}${keep ? `k${keep.end}${keep.count}` : ""}`;
  }
  const side = (part: Expression, binds: boolean): string =>
    binds && part.kind === "operation" && part.operator !== "x" ? `(${formatNotation(part)})` : formatNotation(part);
  const { operator, left, right } = expression;
  return side(left, operator === "x") + operator + side(right, operator !== "+");
}

export function operate(operator: Operator, left: number, right: number): number {
  if (operator === "x") return left * right + 0; // + 0 turns −0 into 0, as JSON would
  return operator === "+" ? left + right : left - right;
}

export function totalOf(expression: Expression, faces: readonly number[]): number {
  const unread = [...faces];
  const read = (part: Expression): number => {
    if (part.kind === "number") return part.value;
    if (part.kind === "operation") return operate(part.operator, read(part.left), read(part.right));
    const rolled = unread.splice(0, part.count);
    if (part.keep) rolled.sort(part.keep.end === "h" ? (a, b) => b - a : (a, b) => a - b).splice(part.keep.count);
    return rolled.reduce((sum, face) => sum + face, 0);
  };
  return read(expression);
}

/** `withModifier("1d20", -2)` is `1d20-2`. */
export function withModifier(dice: string, modifier: number): string {
  return modifier === 0 ? dice : `${dice}${modifier > 0 ? "+" : ""}${modifier}`;
}
