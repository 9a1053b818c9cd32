import { chanceOf } from "../../../dice/odds.ts";
import { timeOdds, withModifiers } from "../checks.ts";
import type { Omen } from "../tables.ts";
import type { Qualities } from "../types.ts";
import { Decision, type Prospects, rubedoFrom, type TimeRoll } from "./decision.ts";
import { EndStep } from "./end-step.ts";
import { type BeforeFate, Fate, OMENS } from "./fate.ts";
import { type Clock, later, longestFog } from "./fog.ts";
import { type Caps, type Chances, cellsWithin, Grid } from "./grid.ts";
import { type Labour, Moves } from "./moves.ts";
import type { Premises } from "./premises.ts";

const CARRIED_DICE = new Set(OMENS.map(({ carried }) => carried)).size;
/** For each cell: its mixture, its shifts, and the arrays that one layer needs for a while. */
const OVERHEAD_BYTES = 800;

function byLabour<T>(make: (labour: Labour) => T): Record<Labour, T> {
  return { nigredo: make("nigredo"), albedo: make("albedo"), citrinitas: make("citrinitas") };
}

const TIME_ODDS = byLabour((labour) => ({ usual: [...timeOdds(labour, false)], quick: [...timeOdds(labour, true)] }));

const keyOf = ({ time, fog, chart }: Clock): string => `${time} ${fog} ${chart}`;

/** The most that solving can take. Each Time has a layer for no fog, for all that Fate can give, and for that held. */
export function bytesFor({ fixed }: Premises, caps: Caps, { time, chart }: Clock): number {
  const arrays =
    (chart === "ahead" ? 2 : 1) * (time + 1) * (longestFog(fixed.hoursPerUnit) + 2) * (OMENS.length + CARRIED_DICE);
  return cellsWithin(caps) * (arrays * Float32Array.BYTES_PER_ELEMENT + OVERHEAD_BYTES);
}

/** The goal's chance under best play, in a layer for each clock. A layer is filled when it is first needed. */
export class Solution {
  readonly grid: Grid;
  readonly fate: Fate;
  private readonly moves: Moves;
  /** By the chance of fog as Volatility is rolled down. */
  private readonly prospects = new Map<number, Prospects>();
  private readonly ends: { clear: EndStep; fogged: EndStep };
  private readonly atActions = new Map<string, Chances[]>();
  private readonly beforeFates = new Map<string, BeforeFate>();

  constructor(
    readonly premises: Premises,
    caps: Caps,
  ) {
    const { alchemy, goal, stock, guard } = premises.fixed;
    this.grid = new Grid(caps);
    this.fate = new Fate(this.grid, premises);
    this.moves = new Moves(this.grid, alchemy);
    this.ends = { clear: new EndStep(goal, stock, guard, false), fogged: new EndStep(goal, stock, guard, true) };
  }

  holds(clock: Clock): boolean {
    return this.atActions.has(keyOf(clock));
  }

  /** Works up from Time 0, which keeps the recursion shallow and gives progress something to count. */
  solve(clock: Clock, onProgress?: (done: number) => void): void {
    for (let time = 0; time <= clock.time; time++) {
      onProgress?.(time / (clock.time + 1));
      this.atAction(later(clock, clock.time - time), 0);
    }
    onProgress?.(1);
  }

  /** `omen` is a place in OMENS. */
  atAction(clock: Clock, omen: number): Chances {
    const layer = this.atActions.get(keyOf(clock)) ?? this.fill(clock);
    const chances = layer[omen];
    if (!chances) throw new RangeError("There is no such omen");
    return chances;
  }

  decision(clock: Clock, omen: Omen): Decision {
    return new Decision(
      this.prospectsAt(clock, omen.quick),
      clock,
      omen,
      byLabour((labour) => this.timeRoll(clock, omen, labour)),
    );
  }

  timeRoll(clock: Clock, omen: Omen, labour: Labour): TimeRoll {
    const { rolls, voided } = this.timeOdds(clock, omen, labour);
    return { completed: (cell) => rolls.reduce((sum, [next, chance]) => sum + chance * (next[cell] ?? 0), 0), voided };
  }

  /** Of a Rubedo begun now. Fog that outlasts its Time roll hampers the saves that keep the mishap chart away. */
  private prospectsAt({ fog, chart }: Clock, quick: boolean): Prospects {
    const share = chart === "unused" ? 0 : chanceOf(timeOdds("rubedo", quick), (units) => units < fog);
    const { grid, moves, ends } = this;
    const { modifiers } = this.premises.fixed;
    const weighed = (chanceIn: (end: EndStep, qualities: Qualities) => number): Chances =>
      grid.chances((mixture) => {
        const qualities = withModifiers({ qualities: mixture.qualities, modifiers });
        return (1 - share) * chanceIn(ends.clear, qualities) + (share && share * chanceIn(ends.fogged, qualities));
      });
    const prospects = this.prospects.get(share) ?? {
      grid,
      moves,
      passed: weighed((end, qualities) => Math.max(...Object.values(end.boons(qualities)))),
      failed: weighed((end, qualities) => end.basket(qualities)),
    };
    this.prospects.set(share, prospects);
    return prospects;
  }

  private timeOdds(clock: Clock, { quick, carried }: Omen, labour: Labour) {
    const rolls: [Chances, number][] = [];
    let overruns = 0;
    for (const [units, chance] of clock.time === 0 ? [] : TIME_ODDS[labour][quick ? "quick" : "usual"]) {
      if (units > clock.time && this.premises.fixed.overrun === "void") overruns += chance;
      else rolls.push([this.beforeFate(later(clock, units))[carried], chance]);
    }
    // A void action uses up the Time, and leaves no omen.
    const spent = later(clock, clock.time);
    const passes = this.moves.rubedoPasses({ inspired: false, fogged: spent.fog > 0 });
    const prospects = this.prospectsAt(spent, false);
    return { rolls, voided: (cell: number) => overruns && overruns * rubedoFrom(prospects, passes, cell) };
  }

  /** The same as timeRoll, summed beforehand, since a layer reads each cell many times. */
  private summedTimeRoll(clock: Clock, omen: Omen, labour: Labour): TimeRoll {
    const { rolls, voided } = this.timeOdds(clock, omen, labour);
    const sums = new Float32Array(this.grid.size);
    for (const [next, chance] of rolls) {
      for (let cell = 0; cell < sums.length; cell++) sums[cell] = (sums[cell] ?? 0) + chance * (next[cell] ?? 0);
    }
    return { completed: (cell) => sums[cell] ?? 0, voided };
  }

  private fill(clock: Clock): Chances[] {
    const layer = OMENS.map((omen) => {
      const rolls = byLabour((labour) => this.summedTimeRoll(clock, omen, labour));
      return new Decision(this.prospectsAt(clock, omen.quick), clock, omen, rolls).best();
    });
    this.atActions.set(keyOf(clock), layer);
    return layer;
  }

  private beforeFate(clock: Clock): BeforeFate {
    const key = keyOf(clock);
    const layer = this.beforeFates.get(key) ?? this.fate.roll(clock, (then, omen) => this.atAction(then, omen));
    this.beforeFates.set(key, layer);
    return layer;
  }
}
