import { type Coinage, formatMoney, SP } from "../../../text/money.ts";
import type { Opera, OperaOpen } from "./types.ts";

export function coinage({ goldStandard }: Opera["settings"]): Coinage {
  return [
    { name: goldStandard ? "gp" : "sp", cp: SP },
    { name: goldStandard ? "sp" : "cp", cp: 1 },
  ];
}

export function inCoin(open: OperaOpen, amountCp: number): string {
  return formatMoney(amountCp, coinage(open.settings));
}
