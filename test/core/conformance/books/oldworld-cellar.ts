import { oldworld } from "../../../../core/rulebooks/oldworld/index.ts";
import type { OldWorld } from "../../../../core/rulebooks/oldworld/types.ts";
import type { Command } from "../../../../core/state/state.ts";
import { type Founding, TestLab } from "../../support/lab.ts";
import type { Script } from "../../support/script.ts";

const item = { priceCp: 30_000, level: 2, dc: 19, rarity: "rare" };
const goods = (...names: string[]) => names.map((name) => ({ name, units: 1, priceCp: 500 }));

export const TONIC = { ...item, name: "Tonic", effect: "Heals.", special: goods("Moss", "Wax") };
export const VENOM = { ...item, name: "Venom", effect: "Harms.", special: goods("Yew", "Gall") };

/** Fails by enough for a mishap, which is a cursed batch. */
export const CURSED: Script = { Craft: 1, "Mishap chance": 1, Mishap: 81 };

/** Ann is a master at +10 and Ben is none. The book has two rare items, which neither knows. */
export class Cellar extends TestLab<OldWorld> {
  readonly ann: string;
  readonly ben: string;
  readonly tonic: string;
  readonly venom: string;

  constructor({ ann, tonic, venom, ...founding }: Founding & { ann?: object; tonic?: object; venom?: object } = {}) {
    super(oldworld, { starterBook: false, ...founding });
    const add = { type: "character.add", purseCp: 1_000_000, willHelp: true };
    const sheet = { ranks: 5, bonus: 10 };
    this.ann = this.create({ ...add, name: "Ann", sheet: { ...sheet, master: true, ...ann } }, this.seat("Alice"));
    this.ben = this.create({ ...add, name: "Ben", sheet }, this.seat("Bob"));
    this.tonic = this.create({ type: "recipe.add", ...TONIC, ...tonic });
    this.venom = this.create({ type: "recipe.add", ...VENOM, ...venom });
  }

  /** A command of Ann's, unless it names someone else. */
  command(verb: string, fields: object = {}): Command {
    return { type: `oldworld.${verb}`, character: this.ann, ...fields };
  }

  start(verb: string, fields: object = {}): string {
    return this.create(this.command(verb, fields));
  }

  work(verb: string, fields: object, script: Script): void {
    this.script(script);
    this.finish(this.start(verb, fields));
  }

  grant(): void {
    this.send({ type: "recipe.grant", recipe: this.tonic, character: this.ann });
  }

  source(source: string): void {
    this.send(this.command("giveSource", { recipe: this.tonic, source }));
  }

  /** Tonic that would be mistaken for Venom, or the other way about. */
  sample(really: "tonic" | "venom" = "tonic"): string {
    const [recipe, decoy] = really === "tonic" ? [this.tonic, this.venom] : [this.venom, this.tonic];
    return this.start("giveSample", { label: "A green vial", doses: 5, recipe, decoy });
  }

  /** A deformulation of rightly identified Tonic, with as many of its next steps passed. */
  study(steps = 0): { study: string; lot: string } {
    const lot = this.sample();
    this.work("identify", { lot, roll: true }, { Identify: 20 });
    const study = this.start("deformulate", { lot });
    for (const verb of ["analyse", "attempt", "review"].slice(0, steps))
      this.work(verb, verb === "analyse" ? { study, lot } : { study }, { Analysis: 20, Craft: 20 });
    return { study, lot };
  }

  get newest(): string {
    return Object.keys(this.open.lots).at(-1)!;
  }

  reveal(): void {
    this.send({ type: "oldworld.reveal", lot: this.newest });
  }
}
