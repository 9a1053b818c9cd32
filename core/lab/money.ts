import { formatNumber } from "./words.ts";

export const SP = 10;
export const GP = 100;

export interface Coin {
  name: string;
  cp: number;
}

/** The standard coin first, then its small change. */
export type Coinage = readonly [Coin, ...Coin[]];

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
