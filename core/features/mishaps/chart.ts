import { type RollTable, rollTable } from "../../dice/table.ts";
import type { LabSettings } from "../../state/state.ts";

export interface Mishap {
  title: string;
  /** Each kind of ingredient may be spoiled. */
  spoils?: true;
  /** The mixture gets loose, unless it is in an aludel. */
  escapes?: true;
  injury?: { dice: string; feet: number; alchahestDoubles?: true };
  /** In the lab's standard coin, rolled in this order. */
  losses?: readonly { purpose: string; dice: string }[];
  weeks?: string | number;
  furnace?: true;
}

export const SPOILAGE_PERCENT = 10;
/** House rule: the text gives no price. The referee is asked. */
export const FURNACE_COINS = 500;
/** Where the text prints two rows. */
export const OVERLAP = { from: 90, to: 95 };

// Ruling: "100–2,000" is a d20 of hundreds, whatever die the text puts beside it.
const COSTLY = { purpose: "Damage to the laboratory", dice: "1d20x100+1000" };
const COSTLY_WEEKS = "1d4+1";

export function chartWith(overlap: LabSettings["mishapOverlap"]): RollTable<Mishap> {
  const lastCostly = overlap === "costly" ? OVERLAP.to : OVERLAP.from - 1;
  // biome-ignore format: a row a line
  return rollTable<Mishap>("1d100", [
    [1, 10, { title: "The materials fail", spoils: true }],
    [11, 20, { title: "The vessel breaks", escapes: true }],
    [21, 50, { title: "A minor explosion", losses: [{ ...COSTLY, dice: "1d10x10" }] }],
    [51, 79, { title: "An explosion", injury: { dice: "1d12", feet: 20 }, losses: [{ ...COSTLY, dice: "1d10x100" }], weeks: 1 }],
    [80, lastCostly, { title: "A costly explosion", injury: { dice: "3d8", feet: 40, alchahestDoubles: true }, losses: [COSTLY], weeks: COSTLY_WEEKS }],
    // Ruling: it also costs what a costly explosion does, rolled after its own dice.
    [lastCostly + 1, 100, { title: "A catastrophic explosion", injury: { dice: "5d10", feet: 100, alchahestDoubles: true }, losses: [{ purpose: "Structural damage", dice: "(1d4+1)x1000" }, COSTLY], weeks: COSTLY_WEEKS, furnace: true }],
  ]);
}
