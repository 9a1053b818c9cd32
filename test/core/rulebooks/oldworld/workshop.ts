import { oldworld } from "../../../../core/rulebooks/oldworld/index.ts";
import type { OldWorld } from "../../../../core/rulebooks/oldworld/types.ts";
import { project } from "../../../../core/state/commit.ts";
import type { Command } from "../../../../core/state/state.ts";
import type { Happened } from "../../support/happened.ts";
import { type Founding, TestLab } from "../../support/lab.ts";
import type { Script } from "../../support/script.ts";

/** Copper in a gold piece. */
export const GP = 100;
export const AMBER = { name: "Amber", units: 1, priceCp: 40 * GP };
/** Fails by enough for a mishap. */
export const BOTCHED = { Craft: 1, "Mishap chance": 1 };
export const SCALE = { name: "Wyrm scale", units: 1, priceCp: null };

/** Ann is a master with 5 ranks and +10, and Ben has 1 rank and +0. Each has 10,000 gp, and the book is empty. */
export class Workshop extends TestLab<OldWorld> {
  readonly alice = this.seat("Alice");
  readonly ann: string;
  readonly ben: string;

  constructor({ ann = {}, ben = {}, ...founding }: Founding & { ann?: object; ben?: object } = {}) {
    super(oldworld, { starterBook: false, ...founding });
    const add = (name: string, sheet: object) =>
      this.create({ type: "character.add", name, sheet, purseCp: 10_000 * GP }, this.alice);
    this.ann = add("Ann", { ranks: 5, bonus: 10, master: true, ...ann });
    this.ben = add("Ben", { ranks: 1, bonus: 0, ...ben });
  }

  /** A command of Ann's, unless it names someone else. */
  command(verb: string, fields: object = {}): Command {
    return { type: `oldworld.${verb}`, character: this.ann, ...fields };
  }

  do(verb: string, fields: object = {}): Happened {
    return this.send(this.command(verb, fields));
  }

  whyNot(verb: string, fields: object = {}): string {
    return this.refusal(this.command(verb, fields), this.alice).code;
  }

  odds(verb: string, fields: object = {}) {
    return this.forecast(this.command(verb, fields), this.alice);
  }

  /** Sees the work through, with any further tries. */
  work(verb: string, fields: object = {}, script: Script = {}): Happened {
    this.script(script);
    return this.during(() => {
      this.send(this.command(verb, fields), this.alice);
      while (Object.keys(this.open.activities).length > 0) this.send({ type: "clock.next" });
    });
  }

  /** Common, level 3, DC 20 and 300 gp, unless told otherwise. */
  recipe(fields: object = {}): string {
    return this.create({ type: "recipe.add", name: "Tonic", level: 3, dc: 20, priceCp: 300 * GP, ...fields });
  }

  sample(recipe: string, fields: object = {}): string {
    return this.create(this.command("giveSample", { label: "Green vial", recipe, ...fields }));
  }

  edit(sheet: object): void {
    this.send({ type: "character.edit", character: this.ann, sheet });
  }

  knows(recipe: string): boolean {
    return this.open.recipes[recipe]!.knownBy.includes(this.ann);
  }

  get spentGp(): number {
    return (10_000 * GP - this.open.characters[this.ann]!.purseCp) / GP;
  }

  get lots() {
    return Object.values(this.open.lots);
  }

  /** Each lot, such as `3 Amber`. */
  get stock(): string[] {
    return this.lots.map(({ name, units }) => `${units} ${name}`);
  }

  get conditions() {
    return this.open.characters[this.ann]!.conditions;
  }

  get decisions() {
    return Object.values(this.secret.decisions);
  }

  rewrite(recipe: string, fields: object): Happened {
    const { name, details } = this.secret.recipes[recipe] ?? this.open.recipes[recipe]!;
    return this.send({ type: "recipe.edit", recipe, name, ...details, ...fields });
  }

  /** Every byte that a player has been sent. */
  get told(): string {
    return JSON.stringify(project(this.log, "table"));
  }

  get questions(): string[] {
    return this.decisions.map(({ question }) => question);
  }
}

export const outcomes = (happened: Happened): string[] =>
  happened.all("activity.finished").map(({ outcome }) => outcome);

/** Everything that reaches a player's browser. */
export const seen = (happened: Happened) => happened.atTable.events;
