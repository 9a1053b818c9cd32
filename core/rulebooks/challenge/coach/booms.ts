import { oddsOf } from "../../../dice/odds.ts";
import { lookUp } from "../../../dice/table.ts";
import { type Card, VOLATILITY } from "../tables.ts";

const NEGLIGIBLE = 1e-12;
/** Unexpected Insight raises Volatility, so the table loops. Each sweep takes in one more of those rare turns. */
const SWEEPS = 12;
/** No roll raises Volatility from here on, for every total is a Big Boom. */
const ALWAYS_BOOMS = Math.max(...VOLATILITY.rows.map(([from]) => from));

/** By the number of Big Booms and then by Volatility, the chance of just that many, and no ruin, in rolling it down to 0. */
function boomOdds(most: number, riskOf: (card: Card) => number): number[][] {
  const risks = new Map(VOLATILITY.rows.map(([, , card]) => [card, riskOf(card)]));
  const faces = [...oddsOf(VOLATILITY.dice)];
  const rolls = Array.from({ length: most + 1 }, (_, volatility) =>
    (volatility === 0 ? [] : faces).map(([face, chance]) => {
      const card = lookUp(VOLATILITY, face + volatility);
      const left = Math.max(0, volatility + (card.changes?.volatility ?? 0));
      return { chance: chance * (1 - (risks.get(card) ?? 0)), left, boom: card.deed === "boom" };
    }),
  );
  const odds: number[][] = [];
  let unexplained = 1;
  while (unexplained > NEGLIGIBLE && odds.length <= most + SWEEPS) {
    const fewer = odds.at(-1) ?? [];
    const these = [odds.length === 0 ? 1 : 0];
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (let volatility = 1; volatility <= most; volatility++) {
        these[volatility] = (rolls[volatility] ?? []).reduce(
          (sum, { chance, left, boom }) => sum + chance * ((boom ? fewer : these)[left] ?? 0),
          0,
        );
      }
    }
    odds.push(these);
    unexplained -= these[most] ?? 0;
  }
  return odds;
}

/** What the end step's Volatility rolls do to a batch. */
export class Booms {
  private odds: number[][] = [];

  constructor(private readonly riskOf: (card: Card) => number) {}

  /** The chance that `units` of the batch are left. Each Big Boom takes any unit of batch or stock alike. */
  spare(units: number, batch: number, stock: number, volatility: number): number {
    if (batch < units) return 0;
    if (volatility >= (this.odds[0]?.length ?? 0))
      this.odds = boomOdds(Math.max(2 * volatility, ALWAYS_BOOMS), this.riskOf);
    // By the new units lost so far, for as long as enough are left.
    let lost = [1];
    let spared = 0;
    for (const [booms, byVolatility] of this.odds.entries()) {
      const next = Array<number>(Math.min(booms + 1, batch - units) + 1).fill(0);
      for (const [gone, chance] of lost.entries()) {
        spared += chance * (byVolatility[volatility] ?? 0);
        const struck = (batch - gone) / Math.max(1, batch - gone, batch + stock - booms);
        next[gone] = (next[gone] ?? 0) + chance * (1 - struck);
        if (gone + 1 < next.length) next[gone + 1] = chance * struck;
      }
      lost = next;
    }
    return spared;
  }
}
