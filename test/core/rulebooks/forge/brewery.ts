import { forge } from "../../../../core/rulebooks/forge/index.ts";
import type { Forge } from "../../../../core/rulebooks/forge/types.ts";
import type { Command } from "../../../../core/state/state.ts";
import { HOUR } from "../../../../core/text/time.ts";
import type { Happened } from "../../support/happened.ts";
import { type Founding, TestLab } from "../../support/lab.ts";
import type { Script } from "../../support/script.ts";

/** Copper in a gold piece. */
export const GP = 100;

/** Two hours, and 11 gp of ingredients. */
export const SALVE = {
  name: "Salve",
  level: "apprentice",
  seconds: 2 * HOUR,
  ingredients: [
    { name: "Moss", units: 3, priceCp: 2 * GP },
    { name: "Wax", units: 1, priceCp: 5 * GP },
  ],
  effects: ["Heals 10", "Keeps 30 days"],
  priceCp: 40 * GP,
};

const UNEVENTFUL: Script = { Brewing: 1, Discovery: 100 };

/** Alice plays Ann and Bob plays Ben. Each has 7 slots, talent 14 and 1,000 gp, and the book is empty. */
export class Brewery extends TestLab<Forge> {
  readonly alice = this.seat("Alice");
  readonly bob = this.seat("Bob");
  readonly ann: string;
  readonly ben: string;

  constructor({ ann = {}, ...founding }: Founding & { ann?: object } = {}) {
    super(forge, { starterBook: false, ...founding });
    const sheet = { slots: 7, intellect: 7, insight: 7 };
    const add = { type: "character.add", purseCp: 1000 * GP };
    this.ann = this.create({ ...add, name: "Ann", sheet: { ...sheet, ...ann } }, this.alice);
    this.ben = this.create({ ...add, name: "Ben", sheet }, this.bob);
    this.script({});
  }

  override script(script: Script): void {
    super.script({ ...UNEVENTFUL, ...script });
  }

  /** A command of Ann's, unless it names someone else. */
  command(verb: string, fields: object = {}): Command {
    return { type: `forge.${verb}`, character: this.ann, ...fields };
  }

  do(verb: string, fields: object = {}): Happened {
    return this.send(this.command(verb, fields));
  }

  whyNot(verb: string, fields: object = {}): string {
    return this.refusal(this.command(verb, fields)).code;
  }

  /** A page that Ann knows. */
  recipe(fields: object = {}): string {
    return this.create({ type: "recipe.add", ...SALVE, knownBy: [this.ann], ...fields });
  }

  start(recipe: string, fields: object = {}): string {
    return this.create(this.command("brew", { recipe, ...fields }));
  }

  /** Sees a brew through, and gives all that happened after its start. */
  brew(recipe: string, script: Script = {}, fields: object = {}): Happened {
    this.script(script);
    return this.finish(this.start(recipe, fields));
  }

  /** The percent shown, or why the brew is refused. */
  chance(recipe: string): number | string {
    const answer = this.attemptForecast(this.command("brew", { recipe }));
    return "code" in answer ? answer.code : Math.round(answer.chances.success! * 100);
  }

  get purseCp(): number {
    return this.open.characters[this.ann]!.purseCp;
  }

  get lots() {
    return Object.values(this.open.lots);
  }

  /** Each lot, such as `3 Moss`. */
  get stock(): string[] {
    return this.lots.map(({ name, units }) => `${units} ${name}`);
  }

  get decisions() {
    return Object.values(this.secret.decisions);
  }
}

export const outcomeOf = (happened: Happened): string => happened.one("activity.finished").outcome;
