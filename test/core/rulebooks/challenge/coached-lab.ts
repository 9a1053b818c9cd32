import type { Coach } from "../../../../core/rulebooks/challenge/coach/coach.ts";
import type { Goal, Situation } from "../../../../core/rulebooks/challenge/coach/situation.ts";
import { challenge } from "../../../../core/rulebooks/challenge/index.ts";
import { BASIC_ITEMS } from "../../../../core/rulebooks/challenge/tables.ts";
import type { Challenge, Work } from "../../../../core/rulebooks/challenge/types.ts";
import type { Command } from "../../../../core/state/state.ts";
import { TestLab } from "../../support/lab.ts";

export const A_POTION: Goal = { intensity: 4, units: 1, formula: false };
const SKILL_BONUS = 2;

/** Ann, at +5 and too rich to mind the bill, has begun a challenge. */
export class CoachedLab extends TestLab<Challenge> {
  readonly activity: string;

  constructor(
    settings: object = {},
    readonly goal = A_POTION,
  ) {
    super(challenge, { settings });
    const sheet = { alchemy: 5, saves: { con: 1 } };
    const character = this.create({ type: "character.add", name: "Ann", sheet, purseCp: 10_000_000 });
    this.activity = this.create({ type: "challenge.begin", character });
  }

  get work(): Work {
    return this.open.activities[this.activity]!.work;
  }

  get situation(): Situation {
    const { work, startedAt } = this.open.activities[this.activity]!;
    return { work, startedAt, goal: this.goal, stock: 0, formulas: 0, skillBonus: SKILL_BONUS };
  }

  /** One of the coach's options, or what is done where it has none. */
  commandFor(option?: string): Command {
    const { activity, goal } = this;
    const { stage, qualities } = this.work;
    if (stage.awaits === "neighbours") return { type: "challenge.placate", activity, bonus: SKILL_BONUS };
    if (stage.awaits === "basket") {
      const item = BASIC_ITEMS.find(({ intensity }) => intensity === goal.intensity)!.id;
      const possible = qualities.intensity >= goal.intensity && qualities.quantity > 0;
      return { type: "challenge.make", activity, items: possible ? [{ item, units: qualities.quantity }] : [] };
    }
    if (stage.awaits !== "action") return { type: "challenge.choose", activity, choice: option };
    const discard = option === "discard";
    return { type: "challenge.act", activity, action: discard ? "nigredo" : option, discard };
  }

  /** Takes the best option to the end, and says whether the goal was met. */
  follow(coach: Coach): boolean {
    while (this.work.stage.awaits !== "nothing" && !this.work.ruined) {
      const { chance, options } = coach.advise(this.situation)!;
      this.send(this.commandFor(Object.keys(options).find((option) => options[option] === chance)));
    }
    return (this.work.batch[0]?.units ?? 0) >= this.goal.units;
  }
}
