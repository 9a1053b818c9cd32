import type { Qualities } from "../types.ts";

/** The most of each that is told apart. Cost doesn't bear on the goal, and Time has layers of its own. */
export type Caps = Pick<Qualities, "intensity" | "quantity" | "volatility">;

export interface Mixture {
  qualities: Qualities;
  pressed: boolean;
}

/** The goal's chance from each cell. */
export type Chances = Float32Array;
/** The cell that each cell becomes. */
export type Shift = Int32Array;

export function cellsWithin({ intensity, quantity, volatility }: Caps): number {
  return 2 * (intensity + 1) * (quantity + 1) * (volatility + 1);
}

/** Numbers the mixtures. Those of one Volatility lie together, because they share their odds on the Fate table. */
export class Grid {
  readonly size: number;
  readonly perVolatility: number;
  readonly mixtures: Mixture[] = [];

  constructor(readonly caps: Caps) {
    this.size = cellsWithin(caps);
    this.perVolatility = this.size / (caps.volatility + 1);
    for (let volatility = 0; volatility <= caps.volatility; volatility++) {
      for (let quantity = 0; quantity <= caps.quantity; quantity++) {
        for (let intensity = 0; intensity <= caps.intensity; intensity++) {
          const qualities = { intensity, quantity, volatility, cost: 0, time: 0 };
          this.mixtures.push({ qualities, pressed: false }, { qualities, pressed: true });
        }
      }
    }
  }

  cellOf({ qualities, pressed }: Mixture): number {
    const { caps } = this;
    const capped = (quality: keyof Caps): number => Math.min(qualities[quality], caps[quality]);
    const row = capped("volatility") * (caps.quantity + 1) + capped("quantity");
    return 2 * (row * (caps.intensity + 1) + capped("intensity")) + Number(pressed);
  }

  shift(change: (mixture: Mixture) => Mixture): Shift {
    return Int32Array.from(this.mixtures, (mixture) => this.cellOf(change(mixture)));
  }

  chances(chanceFrom: (mixture: Mixture) => number): Chances {
    return Float32Array.from(this.mixtures, chanceFrom);
  }
}
