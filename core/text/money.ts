import { formatNumber } from "./words.ts";

export const SP = 10;
export const GP = 100;

export interface Coin {
  name: string;
  cp: number;
}

/** The standard coin first, then its small change. */
export type Coinage = readonly [Coin, ...Coin[]];

export const GOLD_STANDARD: Coinage = [
  { name: "gp", cp: GP },
  { name: "sp", cp: SP },
  { name: "cp", cp: 1 },
];

export function formatMoney(amountCp: number, coinage: Coinage): string {
  let left = Math.round(Math.abs(amountCp));
  const parts: string[] = [];
  for (const coin of coinage) {
    const count = Math.floor(left / coin.cp);
    left -= count * coin.cp;
    if (count > 0) parts.push(`${formatNumber(count)} ${coin.name}`);
  }
  if (parts.length === 0) return `0 ${coinage[0].name}`;
  return (amountCp < 0 ? "−" : "") + parts.join(" ");
}

export const inGold = (amountCp: number): string => formatMoney(amountCp, GOLD_STANDARD);

const COPPER_IN: Record<string, number> = { pp: 1000, gp: GP, ep: 50, sp: SP, cp: 1 };

/** Any of the usual coins can be typed. A lab that renames its own coins shifts the others with them. */
function worthOf(name: string, coinage: Coinage): number | undefined {
  const [standard] = coinage;
  const own = coinage.find((coin) => coin.name === name);
  if (own || !Object.hasOwn(COPPER_IN, name)) return own?.cp;
  return ((COPPER_IN[name] ?? 0) * standard.cp) / (COPPER_IN[standard.name] ?? standard.cp);
}

const AMOUNT = /(\d{1,3}(?:,\d{3})+|\d+|(?=\.\d))(\.\d+)?\s*([a-z]*)\s*/gy;

/** Reads `1,250 gp`, `3 gp 5 sp` or a bare number of the standard coin. Undefined unless it comes to whole copper. */
export function parseMoney(text: string, coinage: Coinage): number | undefined {
  const [, sign = "", amounts = ""] = /^([-−+]?)\s*(.*)$/.exec(text.trim().toLowerCase()) ?? [];
  const parts = [...amounts.matchAll(AMOUNT)];
  if (parts.length === 0 || parts.map(([whole]) => whole).join("") !== amounts) return undefined;
  let totalCp = 0;
  for (const [, digits = "", fraction = "", name] of parts) {
    const worthCp = name || parts.length > 1 ? worthOf(name ?? "", coinage) : coinage[0].cp;
    if (worthCp === undefined) return undefined;
    totalCp += Number(digits.replaceAll(",", "") + fraction) * worthCp;
  }
  const rounded = Math.round(totalCp);
  if (Math.abs(totalCp - rounded) > 1e-6) return undefined;
  return sign === "" || sign === "+" ? rounded : 0 - rounded;
}
