import { opera } from "../../../../core/rulebooks/opera/index.ts";
import type { Opera, OperaLot } from "../../../../core/rulebooks/opera/model/types.ts";
import type { Command } from "../../../../core/state/state.ts";
import type { Happened } from "../../support/happened.ts";
import { type Founding, TestLab } from "../../support/lab.ts";
import type { Script } from "../../support/script.ts";

/** Copper in a silver piece. */
export const SP = 10;

/** Six hours, a recorded success that changes nothing, rating 2, and the least that a Disaster check can cost. */
export const UNEVENTFUL: Script = {
  "Duration: number": 4,
  "Duration: unit": 4,
  "Alchemy check": 1,
  Result: 1,
  Rating: 2,
  "Disaster check": 20,
  "Laboratory loss": 1,
  Loyalty: 2,
};

/** Alice plays Ann and Bob plays Ben. Each has skill 3 and 1,000 sp unless told otherwise. */
export class Workshop extends TestLab<Opera> {
  readonly alice = this.seat("Alice");
  readonly bob = this.seat("Bob");
  readonly ann: string;
  readonly ben: string;

  constructor({ ann = {}, ben = {}, ...founding }: Founding & { ann?: object; ben?: object } = {}) {
    super(opera, founding);
    const add = { type: "character.add", purseCp: 1000 * SP };
    this.ann = this.create({ ...add, name: "Ann", sheet: { skill: 3, ...ann } }, this.alice);
    this.ben = this.create({ ...add, name: "Ben", sheet: { skill: 3, ...ben }, willHelp: true }, this.bob);
    this.script({});
  }

  override script(script: Script): void {
    // The first line that matches is used, so the test's own lines go first.
    super.script({ ...script, ...UNEVENTFUL, ...script });
  }

  /** A command of Ann's, unless it names someone else. */
  command(verb: string, fields: object = {}): Command {
    const base = verb === "experiment" || verb === "execute" ? { substance: "salt", units: 7 } : {};
    return { type: `opera.${verb}`, character: this.ann, ...("lot" in fields ? {} : base), ...fields };
  }

  /** The same, carried out. Gives the id of what it made, or nothing. */
  do(verb: string, fields: object = {}): string {
    return this.send(this.command(verb, fields)).created ?? "";
  }

  whyNot(verb: string, fields: object = {}): string {
    return this.refusal(this.command(verb, fields)).code;
  }

  /** Sees a piece of work through, and gives all that happened after its start. */
  work(verb: string, fields: object = {}, script: Script = {}): Happened {
    this.script(script);
    return this.finish(this.do(verb, fields));
  }

  /** What an experiment with these dice leaves on the shelf. */
  product(script: Script, fields: object = {}): OperaLot {
    return this.open.lots[this.work("experiment", fields, script).one("lot.added").lot]!;
  }

  /** Gives Ann an opus that she can read, by default of rating 2 and 7 days, with the lab's value as it was. */
  learn(dice: object = { result: 1 }, fields: object = {}): string {
    const { valueCp } = this.open.lab;
    const opus = this.do("handOut", { dice, rating: 2, numberRoll: 5, unitRoll: 5, ...fields });
    this.work("decipher", { opus });
    this.send({ type: "lab.edit", valueCp });
    return opus;
  }

  hire(...names: string[]): string[] {
    return names.map((name) => this.do("hire", { name }));
  }

  target(verb: string, fields: object = {}): number {
    return this.forecast(this.command(verb, fields)).target!.total;
  }

  get purseCp(): number {
    return this.open.characters[this.ann]!.purseCp;
  }

  get lots(): OperaLot[] {
    return Object.values(this.open.lots);
  }

  get opera() {
    return Object.values(this.open.rules.opera);
  }

  get decisions() {
    return Object.values(this.secret.decisions);
  }
}

export const outcomeOf = (happened: Happened): string => happened.one("activity.finished").outcome;
export const wordsOn = (lot: OperaLot): string => lot.nature!.properties.map(({ text }) => text).join(" ");
