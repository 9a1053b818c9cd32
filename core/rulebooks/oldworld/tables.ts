import { listTable, rollTable } from "../../dice/table.ts";
import { GP } from "../../text/money.ts";
import { DAY, MINUTE, ROUND } from "../../text/time.ts";

export const RARITIES = ["common", "uncommon", "rare", "very rare", "unique"] as const;
export const KINDS = ["potion", "poison", "substance"] as const;

export const TAKE_TEN = 10;
export const AID = { bonus: 2, belowDc: 20 };
export const CRAFTED_A_DAY_CP = 1000 * GP;
export const WORKING_HOURS = 8;
/** Common materials cost the price divided by one of these. */
export const MATERIALS = { plain: 3, withPricedSpecial: 6 };
/** House rule: the text doesn't say what an ordinary failure ruins. */
export const RUIN_PERCENT_A_POINT = 10;
export const MISHAP = { leastMargin: 5, percentAPoint: 5, saveBelowDc: 5, safetyGear: 4 };
/** House rule: the text gives no end for poison or for temporary damage. */
export const TEMPORARY_SECONDS = DAY;
/** A "different, but similar" item is one of this many, of its kind and nearest in price. */
export const SIMILAR_ITEMS = 3;
export const LESSON_FEE_TIMES_PRICE = 2;

export const IDENTIFY = {
  dc: 25,
  unequipped: 10,
  familiar: -10,
  poisonDetected: 20,
  seconds: { equipped: 10 * MINUTE, otherwise: ROUND },
};
export const WISDOM_DC = 5;

export const UNIDENTIFIED = -10;
export const DC_A_FAILURE = 5;
export const DC_WITHOUT_RECIPE = 5;
/** House rule: the text has the penalties but not their sizes. */
export const SUBJECTS = { suitable: 0, unsuitable: -5, none: -10 };
/** What a substance is taken to be like until it is identified. */
export const PLAIN_GUESS = { priceCp: 100 * GP, level: 1, dc: 20, testSubject: false };

export const RESEARCH = {
  belowDc: 5,
  leastDc: 15,
  levelSquaredCp: 100 * GP,
  levelZeroCp: 25 * GP,
  tractability: 3,
  reconstructionDie: 10,
};
export const INVENTION_DICE = [20, 30, 40, 50, 60, 80, 100] as const;

export const FLAWS = ["cursed", "dangerous", "different"] as const;
export type FlawKind = (typeof FLAWS)[number];

export const FLAW_WORDS: Record<FlawKind, string> = {
  cursed: "It is a false or cursed version.",
  dangerous: "It is dangerous.",
  different: "It is a different substance, though a similar one.",
};

/** What a bad batch does until the referee says otherwise. */
export const USUAL_FLAW_NOTES: Record<FlawKind, string> = {
  cursed: "Its user believes that it has worked, and it hasn't.",
  dangerous: "It poisons its user.",
  different: "",
};

export type Save = "fortitude" | "reflex" | "will";

export type Mishap = { title: string } & (
  | { kind: "damage"; dice: string; feet: number; save: Save; breaksEquipment?: true }
  | { kind: "poison"; feet: number }
  | { kind: "madness"; minutes: string }
  | { kind: "ability"; steps: string; harm: string; temporary?: true }
  | { kind: "mutation" }
  /** It looks just like a success. */
  | { kind: "batch"; flaw: FlawKind | null }
);

// biome-ignore format: a row a line
export const MISHAPS = rollTable<Mishap>("1d100", [
  [1, 10, { title: "An explosion", kind: "damage", dice: "2d6", feet: 5, save: "reflex", breaksEquipment: true }],
  [11, 20, { title: "A large explosion", kind: "damage", dice: "4d6", feet: 10, save: "reflex", breaksEquipment: true }],
  [21, 30, { title: "A massive explosion", kind: "damage", dice: "8d6", feet: 20, save: "reflex", breaksEquipment: true }],
  [31, 40, { title: "Poison gas", kind: "poison", feet: 10 }],
  [41, 50, { title: "Corrosive gas", kind: "damage", dice: "3d6", feet: 10, save: "fortitude" }],
  [51, 60, { title: "Maddening fumes", kind: "madness", minutes: "10d6" }],
  [61, 70, { title: "Weakening fumes", kind: "ability", steps: "1d2", harm: "temporary damage", temporary: true }],
  [71, 75, { title: "Withering fumes", kind: "ability", steps: "1d2", harm: "permanent drain" }],
  [76, 80, { title: "A mutagen", kind: "mutation" }],
  [81, 88, { title: "A false or cursed batch", kind: "batch", flaw: "cursed" }],
  [89, 96, { title: "A dangerous batch", kind: "batch", flaw: "dangerous" }],
  [97, 98, { title: "A different item", kind: "batch", flaw: "different" }],
  [99, 100, { title: "The right item, by luck", kind: "batch", flaw: null }],
]);

export const ABILITIES = listTable("1d6", [
  "Strength",
  "Dexterity",
  "Constitution",
  "Intelligence",
  "Wisdom",
  "Charisma",
]);
