import type { Register } from "../../state/register.ts";
import type { Kinds } from "../../state/state.ts";

/** Damage to the laboratory that is yet to be paid for or mended. */
export interface Repair {
  id: string;
  cause: string;
  billCp: number;
  shutUntil: number | null;
  shutUntilPaid: boolean;
}

declare module "../../state/state.ts" {
  interface Open {
    repairs: Register<Repair>;
  }
}

declare module "../../engine/command.ts" {
  interface CommandRule<K extends Kinds, C> {
    /** For work that can start while the laboratory is shut. */
    needsNoLab?(command: C): boolean;
  }
}
