import { oldworld } from "../../../../core/rulebooks/oldworld/index.ts";
import type { OldWorld } from "../../../../core/rulebooks/oldworld/types.ts";
import type { Command } from "../../../../core/state/state.ts";
import type { TestLab } from "../../support/lab.ts";
import type { Profile, Secrecy } from "../profile.ts";
import { Cellar, CURSED, TONIC, VENOM } from "./oldworld-cellar.ts";
import { predictions } from "./oldworld-predictions.ts";

const REALLY = ["tonic", "venom"] as const;
const UNLIKE = { dc: 28, level: 9, priceCp: 900_000, kind: "poison", exotic: 5, testSubject: true };
/** So that nothing in Venom's own terms can pass for Tonic's by chance. */
const unlike = (dice: string) => new Cellar({ settings: { dice }, venom: UNLIKE });

function identified(lab: Cellar, world: 0 | 1): string {
  const lot = lab.sample(REALLY[world]);
  lab.work("identify", { lot, roll: true }, { Identify: [20, 1][world]!, Wisdom: 1 });
  return lot;
}

function analysed(lab: Cellar, lot: string, world: 0 | 1): string {
  const study = lab.start("deformulate", { lot });
  lab.work("analyse", { study, lot }, { Analysis: [20, 1][world]!, Wisdom: 1 });
  return study;
}

function batch(dice: string, world: 0 | 1, learnt: boolean): Cellar {
  const lab = new Cellar({ settings: { dice } });
  if (learnt) lab.grant();
  else lab.source("writing");
  lab.work("craft", { recipe: lab.tonic, roll: true, quantity: 3 }, world === 0 ? { Craft: 20 } : CURSED);
  return lab;
}

const reveal = (lab: Cellar): void => lab.reveal();

const secrets: Secrecy<OldWorld, Cellar>[] = [
  {
    name: "what an unknown sample is",
    history(dice, world) {
      const lab = unlike(dice);
      lab.start("deformulate", { lot: lab.sample(REALLY[world]) });
      return lab;
    },
    disclose: reveal,
  },
  {
    name: "a false identification",
    history(dice, world) {
      const lab = unlike(dice);
      identified(lab, world);
      return lab;
    },
    disclose: reveal,
  },
  {
    name: "a false identification that names a hidden recipe",
    history(dice, world) {
      const lab = new Cellar({ settings: { dice }, tonic: { hidden: true }, venom: { hidden: true } });
      identified(lab, world);
      return lab;
    },
    disclose: reveal,
  },
  {
    name: "a false identification as a poison that isn't named",
    history(dice, world) {
      const lab = new Cellar({ settings: { dice }, tonic: { kind: "poison" }, venom: UNLIKE });
      analysed(lab, identified(lab, world), world);
      return lab;
    },
    disclose: reveal,
  },
  {
    name: "which of two like poisons a sample is",
    history(dice, world) {
      const poison = { kind: "poison", effect: "Harms." };
      const lab = new Cellar({ settings: { dice }, tonic: poison, venom: poison });
      lab.work("identify", { lot: lab.sample(REALLY[world]), roll: true }, { Identify: 20 });
      return lab;
    },
    disclose: reveal,
  },
  {
    name: "what a tasted sample is",
    history(dice, world) {
      const lab = unlike(dice);
      lab.send({ type: "lot.use", lot: lab.sample(REALLY[world]) });
      return lab;
    },
    disclose: reveal,
  },
  { name: "a cursed batch", history: (dice, world) => batch(dice, world, true), disclose: reveal },
  {
    name: "a mistaken analysis",
    history(dice, world) {
      const lab = unlike(dice);
      analysed(lab, identified(lab, world), world);
      return lab;
    },
    disclose: reveal,
  },
  {
    name: "a cursed attempt that is analysed as sound",
    history(dice, world) {
      const lab = new Cellar({ settings: { dice } });
      const { study } = lab.study(1);
      lab.work("attempt", { study }, world === 0 ? { Craft: 20 } : CURSED);
      lab.work("review", { study }, { Analysis: [20, 1][world]!, Wisdom: 1 });
      return lab;
    },
  },
  {
    name: "a mislearned recipe, taught to a pupil who then crafts it",
    history(dice, world) {
      const lab = batch(dice, world, false);
      const order = { character: lab.ben, recipe: lab.tonic };
      lab.work("lesson", { ...order, teacher: lab.ann }, { Lesson: 20 });
      lab.work("craft", order, {});
      return lab;
    },
    disclose: reveal,
  },
  {
    name: "a chosen mishap",
    history(dice, world) {
      const lab = new Cellar({ settings: { dice } });
      lab.grant();
      const activity = lab.start("craft", { recipe: lab.tonic, roll: true });
      if (world === 1) lab.send({ type: "oldworld.chooseMishap", activity, text: "The still sings." });
      return lab;
    },
    disclose(lab) {
      lab.script(CURSED);
      lab.finish(Object.keys(lab.open.activities)[0]!);
    },
  },
  {
    name: "the ingredients of an unlearnt rare recipe",
    history(dice, world) {
      const tonic = world === 1 ? { special: VENOM.special, conditions: ["A new moon."] } : {};
      const lab = new Cellar({ settings: { dice }, tonic });
      lab.source("teacher");
      lab.start("reconstruct", { recipe: lab.tonic });
      return lab;
    },
    disclose: (lab) => lab.grant(),
  },
  {
    name: "an edit behind the veil",
    history(dice, world) {
      const lab = new Cellar({ settings: { dice } });
      if (world === 1) lab.send({ type: "recipe.edit", recipe: lab.tonic, ...TONIC, special: VENOM.special });
      return lab;
    },
    disclose: (lab) => lab.grant(),
  },
];

/** A recipe learnt wrongly, and for a master a sample that is analysed already: chance seldom gets so far. */
function* setUp(character: string, lab: TestLab<OldWorld>): Iterable<Command> {
  const newest = (register: object) => Object.keys(register).at(-1);
  const send = (verb: string, fields: object) => ({ type: `oldworld.${verb}`, character, ...fields });
  const { name, sheet } = lab.open.characters[character]!;
  yield { type: "recipe.add", ...TONIC, name: `Tonic of ${name}`, dc: sheet.bonus + 6 };
  const written = newest(lab.open.recipes);
  yield send("giveSource", { recipe: written, source: "writing" });
  yield send("craft", { recipe: written });
  // Chosen, for the mishap chart has no cursed batch.
  yield { type: "oldworld.chooseMishap", activity: newest(lab.open.activities), mishap: 81 };
  lab.script(CURSED);
  yield { type: "clock.next" };
  if (!sheet.master) return;
  yield { type: "recipe.add", ...VENOM, name: `Venom of ${name}`, dc: 5, kind: "poison" };
  yield send("giveSample", { label: "A green vial", doses: 9, recipe: newest(lab.open.recipes) });
  const lot = newest(lab.open.lots);
  yield send("identify", { lot });
  yield { type: "clock.next" };
  yield send("deformulate", { lot });
  yield send("analyse", { lot, study: newest(lab.open.rules.studies) });
  yield { type: "clock.next" };
}

export const profile: Profile<OldWorld> = {
  book: oldworld,
  foundings: [{}, { settings: { mishapChart: true, craftingTime: "proRata", debt: "refuse" }, starterBook: false }],
  sheets: [
    { ranks: 18, bonus: 26, wis: 2, master: true, safetyGear: true, spells: ["Barkskin"] },
    { ranks: 6, bonus: 11, wis: -3, master: true, equipmentBonus: 2 },
    { ranks: 2, bonus: 4 },
  ],
  setUp,
  favoured: ["attempt", "review", "learn", "research", "lesson", "chooseMishap"].map((verb) => `oldworld.${verb}`),
  luck: [
    CURSED,
    { Craft: 1, "Mishap chance": 1 },
    { Craft: 20, Analysis: 20, Learn: 20, "Research check": 20, "Learning curve": 1 },
    { Identify: 1, Analysis: 1, Wisdom: 1, Lesson: 1 },
  ],
  // No work of this rulebook has a secret due time.
  neverPlayed: ["activity.revealTime"],
  moves: 200,
  predictions,
  secrets,
};
