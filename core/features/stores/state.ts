import type * as v from "valibot";
import type { Step } from "../../engine/step.ts";
import type { Register } from "../../state/register.ts";
import type { Kinds } from "../../state/state.ts";

export interface Lot<K extends Kinds = Kinds> {
  id: string;
  character: string;
  name: string;
  units: number;
  /** For one unit. */
  priceCp: number;
  note: string;
  /** Null for goods that the rulebook knows nothing of. */
  nature: K["nature"] | null;
}

export interface Taking {
  units: number;
  /** What is `used` has its effect; what is `consumed` only goes into some work. */
  how: "used" | "consumed" | "given" | "sold" | "discarded" | "lost";
  /** The new lot that they have become. */
  into?: string;
}

declare module "../../state/state.ts" {
  interface Kinds {
    /** What a lot is, in the rulebook's terms. */
    nature: object;
  }
  interface Open<K extends Kinds> {
    lots: Register<Lot<K>>;
  }
}

declare module "../../engine/rulebook.ts" {
  interface Rulebook<K extends Kinds> {
    nature: v.GenericSchema<unknown, K["nature"]>;
    describeNature(lot: Lot<K>, nature: K["nature"]): string[];
    /** Units have left a lot, for a rulebook that knows something of them that the table doesn't. */
    onTaken?(step: Step<K>, lot: Lot<K>, taking: Taking): void;
  }
}
