// What a heading may mean.

import type { Fields, Prompt } from "../../forms/field.ts";
import { bare } from "../formats/text.ts";

export type Aliases = Readonly<Record<string, readonly string[]>>;

/** Of several columns that could be one field, the surest has it. */
export const SURENESS = { vague: 1, alias: 2, label: 3, ofMaking: 4 };

export interface Meaning {
  key: string;
  sureness: number;
}

const NAMES = ["recipe", "recipe name", "item", "item name", "potion", "potion name", "title", "concoction"];

/** By the kind of field, for the first of that kind. */
const BY_INPUT: Partial<Record<Prompt["input"], string[]>> = {
  goods: ["ingredient", "ingredients", "materials", "material", "components", "component", "reagents", "reagent"],
  note: ["notes", "description", "desc", "details", "effect", "effects", "what it does"],
  money: [
    "price",
    "value",
    "market price",
    "cost",
    "worth",
    "sale price",
    "sell price",
    "selling price",
    "sells for",
    "gp",
  ],
};

/** These often mean something else: what the potion does, or what goes into it. */
const VAGUE = ["duration", "cost", "type", "item"];
const OF_MAKING =
  /^(?:craft(?:ing)?|brew(?:ing)?|creation|making|prep(?:aration)?)(.+)$|^(.+)to(?:craft|brew|make|create)$/;

/** A longer cell names no field. */
const MAX_HEADING = 80;
/** “Price (sp)”, “Time in days” or “price_gp”. */
const WITH_UNIT =
  /[([](?:in )?([^()[\]]*)[)\]]$| in (\w+)$|(?:[ _]|(?<=[a-z]{4}))([gsc]p|minutes|hours|days|weeks|seconds)$/i;

/** The unit of the cells that give none. */
export function unitOf(heading: string): string | undefined {
  if (/^seconds$/i.test(heading)) return "seconds";
  return WITH_UNIT.exec(heading.slice(0, MAX_HEADING))?.slice(1).join("").trim().toLowerCase();
}

/** Gives what each heading most likely means. */
export function meaningsFor(fields: Fields, aliases: Aliases): (heading: string) => Meaning | undefined {
  const meanings = new Map<string, Meaning>();
  const learn = (key: string, names: readonly string[], sureness: number): void => {
    for (const name of names)
      meanings.set(bare(name), {
        key,
        sureness: sureness === SURENESS.alias && VAGUE.includes(name) ? SURENESS.vague : sureness,
      });
  };
  const prompts = Object.entries(fields).flatMap(([key, { prompt }]) => (prompt ? { key, ...prompt } : []));
  // A rule file's own sums of money come before the price, which is what those words mean.
  const inTurn = prompts.toSorted((a, b) => Number(b.key === "priceCp") - Number(a.key === "priceCp"));
  for (const { key, input } of inTurn.toReversed()) learn(key, BY_INPUT[input] ?? [], SURENESS.vague);
  for (const { key } of prompts) learn(key, [key], SURENESS.alias);
  for (const [key, names] of [["name", NAMES] as const, ...Object.entries(aliases)]) learn(key, names, SURENESS.alias);
  for (const { key, label } of prompts) learn(key, [label], SURENESS.label);

  function meaningOf(word: string): Meaning | undefined {
    const [, after, before] = OF_MAKING.exec(word) ?? [];
    const ofMaking = meanings.get(after ?? before ?? "");
    // What it costs to make is not its price.
    if (ofMaking && ofMaking.key !== "name" && fields[ofMaking.key]?.prompt?.input !== "money")
      return meanings.get(word)?.sureness === SURENESS.label
        ? meanings.get(word)
        : { ...ofMaking, sureness: SURENESS.ofMaking };
    return meanings.get(word);
  }

  return (cell) => {
    const heading = cell.trim().replace(/\s+/g, " ");
    if (heading === "" || heading.length > MAX_HEADING) return undefined;
    const whole = meaningOf(bare(heading));
    if (whole?.sureness === SURENESS.label) return whole;
    const plain = meaningOf(bare(heading.slice(0, WITH_UNIT.exec(heading)?.index))) ?? whole;
    // As in “Ingredient 2”.
    const numbered = meanings.get(bare(heading).replace(/\d+$/, ""));
    return (
      plain ??
      (numbered && isJoinable(fields[numbered.key]?.prompt) ? { ...numbered, sureness: SURENESS.vague } : undefined)
    );
  };
}

/** Whether several columns, or several rows, can go into the one field. */
export const isJoinable = (prompt: Prompt | undefined): boolean =>
  prompt?.input === "goods" || prompt?.input === "lines" || prompt?.input === "note";
