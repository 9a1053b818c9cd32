// A formula said aloud, and written out again.

import { find } from "../../../state/register.ts";
import { listed } from "../../../text/words.ts";
import { type Formula, groupIn, isOverGroup, PRECEDENCE } from "./syntax.ts";
import type { Vocabulary } from "./typing.ts";

const OPERATORS: Record<string, string> = {
  "+": "plus",
  "-": "minus",
  "*": "times",
  "/": "divided by",
  and: "and",
  or: "or",
  "==": "is",
  "!=": "is not",
  "<": "is under",
  "<=": "is at most",
  ">": "is over",
  ">=": "is at least",
};

export const COMPARISONS = [">=", ">", "<=", "<", "==", "!="].map((sign) => ({ sign, label: OPERATORS[sign] ?? sign }));

/** As in “Great success” for `great_success`, `greatSuccess` or `great-success`. */
export const keyInWords = (key: string): string =>
  key.replace(/[-_]+/g, " ").replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

/** Joins an operator's two sides, with brackets where they would otherwise be misread. */
function joined(
  { name, args }: Extract<Formula, { kind: "call" }>,
  sign: string,
  tell: (part: Formula) => string,
): string {
  const sides = args.map((arg, place) => {
    const inner = arg.kind === "call" ? find(PRECEDENCE, arg.name) : undefined;
    return inner && inner < (PRECEDENCE[name] ?? 0) + place ? `(${tell(arg)})` : tell(arg);
  });
  return sides.join(` ${sign} `);
}

export function sourceOf(formula: Formula): string {
  if (formula.kind !== "call") return formula.kind === "name" ? formula.name : formula.written;
  const { name, args } = formula;
  if (find(PRECEDENCE, name)) return joined(formula, name, sourceOf);
  const inner = args.map(sourceOf).join(", ");
  if (name === "not" || name === "negate")
    return `${name === "not" ? "not " : "-"}${args[0]?.kind === "call" ? `(${inner})` : inner}`;
  return `${name}(${inner})`;
}

/** `count(helpers.x) == count(helpers)` is how a formula says that something holds for all of them. */
function everyOneIn({ name, args: [left, right] }: Extract<Formula, { kind: "call" }>): Formula | undefined {
  const [some, all] = [left, right].map((side) =>
    side?.kind === "call" && side.name === "count" ? side.args[0] : undefined,
  );
  return name === "==" && some && all?.kind === "name" && all.name === groupIn(some) ? some : undefined;
}

/** `if(x > 0, x, y)` is how a formula says that `y` stands in for a missing `x`. */
function isFallback({ args: [test, value] }: Extract<Formula, { kind: "call" }>): boolean {
  return !!test && !!value && sourceOf(test) === `${sourceOf(value)} > 0`;
}

export function spoken(formula: Formula, names: Vocabulary["names"]): string {
  const say = (part: Formula | undefined): string => (part ? spoken(part, names) : "");
  if (formula.kind === "value")
    return formula.type === "text"
      ? `“${formula.value}”`
      : formula.type === "flag"
        ? formula.value
          ? "yes"
          : "no"
        : formula.written;
  if (formula.kind === "name") return names.get(formula.name)?.words ?? `the ${keyInWords(formula.name)}`;
  const { name, args } = formula;
  const [first, second, third] = args;
  const ofAll = everyOneIn(formula);
  if (ofAll && say(ofAll).startsWith("their "))
    return say(ofAll).replace("their", `every ${groupIn(ofAll)?.replace(/s$/, "")}'s`);
  if (ofAll) return `for all of the ${groupIn(ofAll)}, ${say(ofAll)}`;
  const operator = find(OPERATORS, name);
  if (operator) return joined(formula, operator, say);
  const whole = (part: Formula | undefined): string =>
    part?.kind === "call" && find(PRECEDENCE, part.name) ? `(${say(part)})` : say(part);
  if (first && isOverGroup(formula)) {
    const group = groupIn(first);
    if (name === "count")
      return `the number of ${group}${first.kind === "name" && first.name === group ? "" : ` where ${say(first)}`}`;
    const field = first.kind === "name" && /^(?:its|their) (.*)/.exec(say(first))?.[1];
    if (field) return `the ${group}' ${{ sum: "total", max: "highest", min: "lowest" }[name]} ${field}`;
    return `the ${{ sum: "sum", max: "highest", min: "lowest" }[name]} over the ${group} of ${whole(first)}`;
  }
  const pairs = args.flatMap((part, place) => (place % 2 === 0 ? `${say(part)} for ${say(args[place + 1])}` : []));
  const phrases: Record<string, () => string> = {
    if: () =>
      isFallback(formula)
        ? `(${say(second)}, or ${say(third)} if there is none)`
        : `(${say(second)} if ${say(first)}, and otherwise ${say(third)})`,
    not: () => `it is not so that ${whole(first)}`,
    negate: () => `−${whole(first)}`,
    floor: () => `${whole(first)} rounded down`,
    ceil: () => `${whole(first)} rounded up`,
    min: () => `the least of ${listed(args.map(whole))}`,
    max: () =>
      first?.kind === "value" && args.length === 2
        ? `(${say(second)}, but at least ${say(first)})`
        : `the greatest of ${listed(args.map(whole))}`,
    greatest: () => `whichever is greatest of ${listed(pairs)}`,
    showing: () => `the number of dice that show ${say(first)}`,
    atLeast: () => `the number of dice that show ${say(first)} or more`,
  };
  return find(phrases, name)?.() ?? name;
}
