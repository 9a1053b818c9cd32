import { timeOdds, withModifiers } from "../checks.ts";
import type { Omen } from "../tables.ts";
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

const keyOf = ({ time, fog }: Clock): string => `${time} ${fog}`;

/** The most that solving can take. Each Time has a layer for no fog, for all that Fate can give, and for that held. */
export function bytesFor({ fixed }: Premises, caps: Caps, { time }: Clock): number {
  const arrays = (time + 1) * (longestFog(fixed.hoursPerUnit) + 2) * (OMENS.length + CARRIED_DICE);
  return cellsWithin(caps) * (arrays * Float32Array.BYTES_PER_ELEMENT + OVERHEAD_BYTES);
}

/** The goal's chance under best play, in a layer for each clock. A layer is filled when it is first needed. */
export class Solution {
  readonly grid: Grid;
  readonly fate: Fate;
  private readonly prospects: Prospects;
  private readonly atActions = new Map<string, Chances[]>();
  private readonly beforeFates = new Map<string, BeforeFate>();

  constructor(
    readonly premises: Premises,
    caps: Caps,
  ) {
    const { alchemy, modifiers, goal, stock } = premises.fixed;
    const grid = new Grid(caps);
    const end = new EndStep(goal, stock);
    this.grid = grid;
    this.fate = new Fate(grid, premises);
    this.prospects = {
      grid,
      moves: new Moves(grid, alchemy),
      passed: grid.chances(({ qualities }) =>
        Math.max(...Object.values(end.boons(withModifiers({ qualities, modifiers })))),
      ),
      failed: grid.chances(({ qualities }) => end.basket(withModifiers({ qualities, modifiers }))),
    };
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
      this.prospects,
      clock,
      omen,
      byLabour((labour) => this.timeRoll(clock, omen, labour)),
    );
  }

  timeRoll(clock: Clock, omen: Omen, labour: Labour): TimeRoll {
    const { rolls, voided } = this.timeOdds(clock, omen, labour);
    return { completed: (cell) => rolls.reduce((sum, [next, chance]) => sum + chance * (next[cell] ?? 0), 0), voided };
  }

  private timeOdds(clock: Clock, { quick, carried }: Omen, labour: Labour) {
    const rolls: [Chances, number][] = [];
    let overruns = 0;
    for (const [units, chance] of clock.time === 0 ? [] : TIME_ODDS[labour][quick ? "quick" : "usual"]) {
      if (units > clock.time && this.premises.fixed.overrun === "void") overruns += chance;
      else rolls.push([this.beforeFate(later(clock, units))[carried], chance]);
    }
    // A void action uses up the Time, and leaves no omen.
    const passes = this.prospects.moves.rubedoPasses({ inspired: false, fogged: later(clock, clock.time).fog > 0 });
    return { rolls, voided: (cell: number) => overruns && overruns * rubedoFrom(this.prospects, passes, cell) };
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
      return new Decision(this.prospects, clock, omen, rolls).best();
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
