import { chanceOf, combine, oddsOf } from "../../../dice/odds.ts";
import { changedBy } from "../checks.ts";
import { CARRIED_DIE, type Card, FATE, NEIGHBOURS, NO_OMEN, type Omen } from "../tables.ts";
import { type Clock, fogFrom, later, withFog } from "./fog.ts";
import type { Chances, Grid, Shift } from "./grid.ts";
import type { Premises } from "./premises.ts";
import { riskOf } from "./risk.ts";

const omenOf = (card: Card): Omen => ({ ...NO_OMEN, ...card.omen });
const nameOf = ({ carried, quick, inspired }: Omen): string => `${carried} ${quick} ${inspired}`;

/** The last Fate roll sets the whole omen, so there are only a few. The first is no omen. */
export const OMENS = [
  ...new Map([NO_OMEN, ...FATE.rows.map(([, , card]) => omenOf(card))].map((omen) => [nameOf(omen), omen])).values(),
];

/** The goal's chance before the Fate roll, by the carried die. */
export type BeforeFate = Record<Omen["carried"], Chances>;

interface Row {
  card: Card;
  omen: number;
  shift: Shift;
  /** By Volatility, the chance of the card with the carried die taken off, absent and added. */
  odds: { less: number; plain: number; more: number }[];
}

const TIME_LOST = [...oddsOf(NEIGHBOURS.timeLost)];

export class Fate {
  private readonly rows: Row[];
  private readonly passes = new Map<string, number>();

  constructor(
    private readonly grid: Grid,
    private readonly premises: Premises,
  ) {
    const rolled = (sign: number) => combine(oddsOf(FATE.dice), oddsOf(CARRIED_DIE), (face, die) => face + sign * die);
    const [less, plain, more] = [rolled(-1), rolled(0), rolled(1)];
    this.rows = FATE.rows.map(([from, to, card]) => ({
      card,
      omen: OMENS.map(nameOf).indexOf(nameOf(omenOf(card))),
      shift: grid.shift(({ qualities, pressed }) => ({ qualities: changedBy(qualities, card.changes), pressed })),
      odds: Array.from({ length: grid.caps.volatility + 1 }, (_, volatility) => {
        const drawn = (total: number): boolean => from <= total + volatility && total + volatility <= to;
        return { less: chanceOf(less, drawn), plain: chanceOf(plain, drawn), more: chanceOf(more, drawn) };
      }),
    }));
  }

  /** Where the clock can stand once the door has been answered. */
  neighbours(clock: Clock): [Clock, number][] {
    const passes = this.pass(this.premises.rolls[clock.time]?.neighbours, NEIGHBOURS.dc);
    const failures = TIME_LOST.map(([lost, chance]): [Clock, number] => [
      later(clock, Math.min(lost, clock.time)),
      (1 - passes) * chance,
    ]);
    return [[clock, passes], ...failures];
  }

  roll(clock: Clock, atAction: (clock: Clock, omen: number) => Chances): BeforeFate {
    const { size, perVolatility } = this.grid;
    const [lessened, plainly, raised] = [new Float32Array(size), new Float32Array(size), new Float32Array(size)];
    for (const { card, omen, shift, odds } of this.rows) {
      for (const [then, share] of this.aftermath(card, clock)) {
        const next = atAction(then, omen);
        for (const [volatility, { less, plain, more }] of odds.entries()) {
          if (less + plain + more === 0) continue;
          for (let cell = volatility * perVolatility, end = cell + perVolatility; cell < end; cell++) {
            const chance = share * (next[shift[cell] ?? 0] ?? 0);
            lessened[cell] = (lessened[cell] ?? 0) + less * chance;
            plainly[cell] = (plainly[cell] ?? 0) + plain * chance;
            raised[cell] = (raised[cell] ?? 0) + more * chance;
          }
        }
      }
    }
    return { [-1]: lessened, 0: plainly, 1: raised };
  }

  /** Where a card can leave the clock. The chances fall short of 1 by that of ruining the work or the goal's formula. */
  private aftermath(card: Card, clock: Clock): [Clock, number][] {
    const { fixed, rolls } = this.premises;
    if (card.deed === "neighbours") return this.neighbours(clock);
    if (card.deed === "formula") return [[clock, 1 - fixed.ruin]];
    if (card.explosion && fixed.guard) {
      if (card.onceOnly && clock.chart === "past") return [[clock, 1]];
      return [[card.onceOnly ? { ...clock, chart: "past" } : clock, 1 - riskOf(card, fixed.guard, clock.fog > 0)]];
    }
    const fog = fogFrom(card, fixed.hoursPerUnit);
    if (fog <= clock.fog) return [[clock, 1]];
    const fogged = withFog(clock, fog);
    if (!card.save) return [[fogged, 1]];
    const saves = this.pass(rolls[clock.time]?.saves[card.save.ability], card.save.dc);
    return [
      [clock, saves],
      [fogged, 1 - saves],
    ];
  }

  private pass(dice: string | undefined, dc: number): number {
    if (dice === undefined) throw new Error("The premises have no such roll");
    const key = `${dice} ${dc}`;
    const chance = this.passes.get(key) ?? chanceOf(oddsOf(dice), (total) => total >= dc);
    this.passes.set(key, chance);
    return chance;
  }
}
