import type { Omen } from "../tables.ts";
import type { Clock } from "./fog.ts";
import type { Chances, Grid } from "./grid.ts";
import { bestOf, type Check, type Labour, type Moves } from "./moves.ts";

/** An action's Time roll and all that follows it. */
export interface TimeRoll {
  /** From the mixture that the check left, over the rolls that aren't void. */
  completed: (cell: number) => number;
  /** From the mixture as it was before the action, over the rolls that are. */
  voided: (cell: number) => number;
}

export interface Prospects {
  grid: Grid;
  moves: Moves;
  /** The goal's chance from each cell when Rubedo is passed, and when it is failed. */
  passed: Chances;
  failed: Chances;
}

export function rubedoFrom({ passed, failed }: Prospects, passes: number, cell: number): number {
  return passes * (passed[cell] ?? 0) + (1 - passes) * (failed[cell] ?? 0);
}

/** The choice of an action. Filling the table and giving advice both go through here, so they can't disagree. */
export class Decision {
  private readonly passes: number;
  private readonly checks: Record<Labour | "first" | "again", Check>;

  constructor(
    private readonly prospects: Prospects,
    private readonly clock: Clock,
    { inspired }: Omen,
    private readonly rolls: Record<Labour, TimeRoll>,
  ) {
    const { moves } = prospects;
    const footing = { inspired, fogged: clock.fog > 0 };
    this.passes = moves.rubedoPasses(footing);
    this.checks = {
      nigredo: moves.check("nigredo", footing),
      first: moves.check("nigredo", { ...footing, pressing: "first" }),
      again: moves.check("nigredo", { ...footing, pressing: "again" }),
      albedo: moves.check("albedo", footing),
      citrinitas: moves.check("citrinitas", footing),
    };
  }

  options(cell: number): Record<string, number> {
    const rubedo = rubedoFrom(this.prospects, this.passes, cell);
    if (this.clock.time === 0) return { rubedo };
    const { checks, rolls } = this;
    return {
      nigredo: this.nigredo(cell),
      ...(this.prospects.grid.mixtures[cell]?.qualities.intensity ? { discard: this.discard(cell) } : {}),
      albedo: attempt(checks.albedo, rolls.albedo, cell),
      citrinitas: attempt(checks.citrinitas, rolls.citrinitas, cell),
      rubedo,
    };
  }

  /** The best of the options, from every cell. */
  best(): Chances {
    const { checks, rolls, prospects } = this;
    const best = new Float32Array(prospects.grid.size);
    for (let cell = 0; cell < best.length; cell++) {
      const rubedo = rubedoFrom(prospects, this.passes, cell);
      best[cell] =
        this.clock.time === 0
          ? rubedo
          : Math.max(
              this.nigredo(cell),
              prospects.grid.mixtures[cell]?.qualities.intensity ? this.discard(cell) : 0,
              attempt(checks.albedo, rolls.albedo, cell),
              attempt(checks.citrinitas, rolls.citrinitas, cell),
              rubedo,
            );
    }
    return best;
  }

  private nigredo(cell: number): number {
    const { nigredo, first, again } = this.checks;
    const mixture = this.prospects.grid.mixtures[cell];
    const check = mixture?.qualities.intensity ? (mixture.pressed ? again : first) : nigredo;
    return attempt(check, this.rolls.nigredo, cell);
  }

  /** A void action gives the discarded Intensity back. */
  private discard(cell: number): number {
    const { completed, voided } = this.rolls.nigredo;
    return bestOf(this.checks.nigredo, this.prospects.moves.discarded[cell] ?? 0, completed) + voided(cell);
  }
}

function attempt(check: Check, { completed, voided }: TimeRoll, cell: number): number {
  return bestOf(check, cell, completed) + voided(cell);
}
