import { challenge } from "../../../../core/rulebooks/challenge/index.ts";
import type { Challenge, Qualities, Work } from "../../../../core/rulebooks/challenge/types.ts";
import type { Command } from "../../../../core/state/state.ts";
import type { Happened } from "../../support/happened.ts";
import { type Founding, TestLab } from "../../support/lab.ts";
import type { Script } from "../../support/script.ts";

/** Copper in a gold piece. */
export const GP = 100;
export const ALCHEMY = 5;
/** All different, so that a roll's notation shows which was used. */
export const SAVES = { dex: 1, con: 2, int: 3 };

/** One point from each action, a failed Rubedo, passed saves, and a Fate that moves no gauge at Volatility 0 to 2. */
const UNEVENTFUL: Script = {
  Nigredo: 9,
  Albedo: 12,
  Citrinitas: 9,
  Rubedo: 1,
  Time: 2,
  Fate: 14,
  Volatility: 1,
  Days: 1,
  "Dexterity save": 20,
  "Constitution save": 20,
  "Intelligence save": 20,
};

/** Alice plays Ann and Bob plays Ben. Each has +5 and 1,000 gp. */
export class Study extends TestLab<Challenge> {
  readonly alice = this.seat("Alice");
  readonly bob = this.seat("Bob");
  readonly ann: string;
  readonly ben: string;
  /** Ann's latest challenge. */
  activity = "";

  constructor(founding: Founding = {}) {
    super(challenge, founding);
    const add = { type: "character.add", sheet: { alchemy: ALCHEMY, saves: SAVES }, purseCp: 1000 * GP };
    this.ann = this.create({ ...add, name: "Ann" }, this.alice);
    this.ben = this.create({ ...add, name: "Ben" }, this.bob);
    this.script({});
  }

  /** A lone number for a d20 is what both dice show, where there are two. */
  override script(script: Script): void {
    super.script({ ...script, ...UNEVENTFUL, ...script });
    const { roller } = this;
    this.roller = (ask) => {
      if (ask.sides.join() !== "20,20") return roller(ask);
      const faces = roller({ ...ask, sides: [20] });
      return [faces[0]!, faces.at(-1)!];
    };
  }

  /** A command for Ann, or for her challenge. */
  command(verb: string, fields: object = {}): Command {
    const inPlay = ["act", "choose", "placate", "make"].includes(verb);
    return {
      type: `challenge.${verb}`,
      ...(inPlay ? { activity: this.activity } : { character: this.ann }),
      ...fields,
    };
  }

  do(verb: string, fields: object = {}, script: Script = {}): Happened {
    this.script(script);
    return this.send(this.command(verb, fields));
  }

  whyNot(verb: string, fields: object = {}): string {
    return this.refusal(this.command(verb, fields)).code;
  }

  begin(fields: object = {}): this {
    this.activity = this.create(this.command("begin", fields));
    return this;
  }

  /** Sets the gauges behind the log's back, so it is not for tests of replay. */
  at(qualities: Partial<Qualities>): this {
    if (!this.open.activities[this.activity]) this.begin();
    const activity = this.open.activities[this.activity]!;
    const work = { ...activity.work, qualities: { ...activity.work.qualities, ...qualities } };
    this.open.activities[this.activity] = { ...activity, work };
    return this;
  }

  act(action: string, script: Script = {}, fields: object = {}): Happened {
    return this.do("act", { action, ...fields }, script);
  }

  choose(choice: string, script: Script = {}): Happened {
    return this.do("choose", { choice }, script);
  }

  /** A passed Citrinitas (Quantity +1, Cost +2, 3 Time), and then this total on the Fate roll before any carried die. */
  tempt(total: number, script: Script = {}): Happened {
    return this.act("citrinitas", { ...script, Fate: total - this.qualities.volatility });
  }

  /** A failed Rubedo, if it is still to come, and then the basket. */
  make(units: Record<string, number> = {}, script: Script = {}): Happened {
    if (this.awaits === "action") this.act("rubedo");
    return this.do("make", { items: Object.entries(units).map(([item, units]) => ({ item, units })) }, script);
  }

  /** Moves the clock on until the products arrive. */
  collect(): Happened {
    return this.finish(this.activity);
  }

  modifier(source: string, changes: object, name = `A ${source}`): string {
    return this.create(this.command("addModifier", { name, source, ...changes }));
  }

  project(fields: object = {}): string {
    return this.create(this.command("openProject", { name: "The red lion", ...fields }));
  }

  recipe(fields: object = {}): string {
    return this.create({ type: "recipe.add", name: "Hellfire", priceCp: 200 * GP, intensity: 5, ...fields });
  }

  /** The dice that the action would be checked with. */
  diceFor(action: string, fields: object = {}): string {
    return this.fork().act(action, {}, fields).all("roll")[0]!.notation;
  }

  get work(): Work {
    return this.open.activities[this.activity]!.work;
  }

  get qualities(): Qualities {
    return this.work.qualities;
  }

  get awaits(): string {
    return this.work.stage.awaits;
  }

  get purseCp(): number {
    return this.open.characters[this.ann]!.purseCp;
  }

  get conditions() {
    return this.open.characters[this.ann]!.conditions;
  }

  get lots() {
    return Object.values(this.open.lots);
  }

  /** Units by name. */
  get stock(): Record<string, number> {
    return Object.fromEntries(this.lots.map(({ name, units }) => [name, units]));
  }

  get repairs() {
    return Object.values(this.open.repairs);
  }

  get decisions() {
    return Object.values(this.secret.decisions);
  }
}

/** The face that gives this total on an Alchemy check. */
export const totalling = (total: number): number => total - ALCHEMY;
export const gauges = (some: Partial<Qualities>) => ({ intensity: 0, quantity: 0, volatility: 0, cost: 0, ...some });
export const cardsIn = (happened: Happened): string[] => happened.all("challenge.drawn").map(({ title }) => title);
