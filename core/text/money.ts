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

const AMOUNT = /(\d{1,3}(?:,\d{3})+|\d+|(?=\.\d))(\.\d+)?\s*([a-z]*)\s*/gy;

/** Reads `1,250 gp`, `3 gp 5 sp` or a bare number of the standard coin. Undefined unless it comes to whole copper. */
export function parseMoney(text: string, coinage: Coinage): number | undefined {
  const [, sign = "", amounts = ""] = /^([-−+]?)\s*(.*)$/.exec(text.trim().toLowerCase()) ?? [];
  const parts = [...amounts.matchAll(AMOUNT)];
  if (parts.length === 0 || parts.map(([whole]) => whole).join("") !== amounts) return undefined;
  let totalCp = 0;
  for (const [, digits = "", fraction = "", name] of parts) {
    const coin = name || parts.length > 1 ? coinage.find((coin) => coin.name === name) : coinage[0];
    if (!coin) return undefined;
    totalCp += Number(digits.replaceAll(",", "") + fraction) * coin.cp;
  }
  const rounded = Math.round(totalCp);
  if (Math.abs(totalCp - rounded) > 1e-6) return undefined;
  return sign === "" || sign === "+" ? rounded : 0 - rounded;
}
