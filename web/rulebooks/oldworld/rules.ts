import { formatRange } from "../../../core/dice/table.ts";
import { diceInWords } from "../../../core/dice/words.ts";
import { identifyDc } from "../../../core/rulebooks/oldworld/identify.ts";
import * as T from "../../../core/rulebooks/oldworld/tables.ts";
import type { OldOpen } from "../../../core/rulebooks/oldworld/types.ts";
import { inGold } from "../../../core/text/money.ts";
import { formatSpan } from "../../../core/text/time.ts";
import { capitalised, signed } from "../../../core/text/words.ts";
import type { Chapter } from "../../client/rulebook-pages.ts";
import { grids, house, ruling, setting } from "../../screens/rules/chapter.ts";

function crafting({ settings }: OldOpen): Chapter {
  return {
    title: "Crafting",
    blocks: [
      `It takes an alchemist's lab, the recipe, any special ingredients, at least one rank and as many as the item's level, and a DC no higher than ${T.TAKE_TEN} plus the whole bonus. Everyone knows the common items, and a caster knows the potions of their own spells, which need no special ingredients.`,
      `Common materials cost 1/${T.MATERIALS.plain} of the price, or 1/${T.MATERIALS.withPricedSpecial} where a special ingredient has a price. A day's work makes ${inGold(T.CRAFTED_A_DAY_CP)} worth.`,
      setting(
        `A batch's time is ${settings.craftingTime === "days" ? "rounded up to whole days" : `counted by the hour, at ${T.WORKING_HOURS} hours a day`}. It has one check.`,
      ),
      ruling(
        "A Master Alchemist may roll in place of taking 10, and may roll above the DC limit. The level limit binds everyone.",
      ),
      ruling(
        `One assistant gives ${signed(T.AID.bonus)}, with no roll. They need a rank, and a bonus without equipment within ${T.AID.belowDc} of the DC.`,
      ),
      ruling(
        "The special conditions of a recipe are shown as a reminder, and the referee judges whether they are met. Common materials are always for sale.",
      ),
      house(
        `A failure ruins the common materials, and each kind of special ingredient has a ${T.RUIN_PERCENT_A_POINT}% chance a point missed to go too. Without the recipe, or in a mishap, all is lost.`,
      ),
      house(
        `A casting replaces the special ingredients, so common materials cost the full 1/${T.MATERIALS.plain}. A caster who knows the recipe, or has it in writing, may follow it and use the ingredients.`,
      ),
      house(
        "Work that is given up rolls nothing, and loses whatever was paid or used to begin it. It doesn't count against a limit on lessons or research checks.",
      ),
      house(
        "The original has no items. Those in the starter book are Athanor's own. What goes into an item that isn't common is kept from the table until someone learns or reads it.",
      ),
    ],
  };
}

function effectOf(mishap: T.Mishap): string {
  switch (mishap.kind) {
    case "damage":
      return `${diceInWords(mishap.dice)} damage within ${mishap.feet} feet; a ${capitalised(mishap.save)} save halves it.`;
    case "poison":
      return `As the poison spell, within ${mishap.feet} feet, for a minute; a Fortitude save resists it.`;
    case "madness":
      return `Confusion for ${diceInWords(mishap.minutes)} minutes; a Will save resists it.`;
    case "ability":
      return `${diceInWords(mishap.steps)} steps of ${mishap.harm} to a random ability; a Fortitude save resists it.`;
    case "mutation":
      return "A permanent mutation; a Fortitude save resists it.";
    case "batch":
      return mishap.flaw ? `${T.FLAW_WORDS[mishap.flaw]} It looks just like a success.` : "It is just what was wanted.";
  }
}

const MISHAPS: Chapter = {
  title: "Mishaps",
  blocks: [
    `A check that fails by ${T.MISHAP.leastMargin} or more has a ${T.MISHAP.percentAPoint}% chance of a mishap for each point, doubled without the recipe. Saves are at the item's DC less ${T.MISHAP.saveBelowDc}, and safety gear gives ${signed(T.MISHAP.safetyGear)}.`,
    grids({
      head: [diceInWords(T.MISHAPS.dice), "Mishap", "What it does"],
      rows: T.MISHAPS.rows.map((row) => [formatRange(row), row[2].title, effectOf(row[2])]),
    }),
    house("The original asks for a fitting save and names none, so the saves in this table are Athanor's choice."),
    ruling(
      "Every rolled craft check is secret, and so are the rolls that follow a failure. The referee can choose or write the mishap of any work on the bench, and decides what an explosion breaks.",
    ),
    ruling(
      "A mishap that the referee chooses holds for every try of that work. Blasts and clouds catch the assistant too, and in research the saves are secret.",
    ),
    ruling(
      `A flawed batch passes for a sound one until it is rightly identified, analysed or revealed. A different item is one of the ${T.SIMILAR_ITEMS} of its kind that are nearest in price, unless the referee picks another.`,
    ),
    house(
      `Poison and temporary ability damage end after ${formatSpan(T.TEMPORARY_SECONDS)}, unless the referee ends them sooner. A condition is a reminder for the paper sheet, and changes no roll here.`,
    ),
    ruling(
      "Where the lab uses the mishap chart, it takes this table's place. Every one of its rows ruins the batch. All of the materials go too, except that a broken vessel in an aludel is an ordinary failure.",
    ),
    house(
      "The chart's dice are rolled in the open, since none of its rows can be hidden. It allows no save, so safety gear is no help against it.",
    ),
  ],
};

const LEARNING: Chapter = {
  title: "Learning",
  blocks: [
    `A teacher asks ${T.LESSON_FEE_TIMES_PRICE} times the item's price, unless another fee is set. Each lesson is a check against the item's DC, and a pupil may have one for each rank.`,
    ruling(
      "A lesson takes a day, and each teacher's fee is paid once. The count starts again with a new rank. The teacher is another character, or one that the referee has let them find. Knowing a spell lets one craft its potion, but not teach it.",
    ),
    ruling(
      "A pupil can't change the fee. The referee can, and adds any costs of the teaching to it. A player can waive or change the fee of their own character.",
    ),
    "With a written recipe, crafting the item teaches it. Until then it counts as crafting without the recipe, and each failure gives +1 to the next try.",
    house("A check to learn is always rolled, by anyone, so the DC limit of crafting doesn't bind it."),
    ruling(
      "Teachers and written recipes are lost when the referee hides or strikes out their page. A flawed batch seems to teach just as a sound one does.",
    ),
    house(
      "Whoever learns from a flawed batch repeats its flaw, and passes it to their pupils, until the referee corrects their recipe.",
    ),
  ],
};

const POISON = { kind: "poison", exotic: 0 } as const;

const IDENTIFYING: Chapter = {
  title: "Identifying",
  blocks: [
    grids({
      head: ["How", "DC", "Takes"],
      rows: [
        ["With equipment", identifyDc("equipment", undefined, false), "10 minutes"],
        ["By look and smell", identifyDc("senses", undefined, false), "A round"],
        ["The same, if they have used it before", identifyDc("senses", undefined, true), "A round"],
        ["A poison, with detect poison", identifyDc("detectPoison", POISON, false), "A round"],
      ],
    }),
    `Anyone may take 10 or roll, but not take 20. An exotic substance has a higher DC, and the referee may ask a Knowledge check for the whole story. After a failure, a Wisdom check at DC ${T.WISDOM_DC} gives no answer if it passes, and a false one if it doesn't.`,
    house(
      "The whole Alchemy bonus counts by any method, and so does an exotic substance's higher DC. Anyone may say that detect poison has been cast for them. On what isn't a poison, it is no better than look and smell.",
    ),
    ruling(
      "The rolls are secret, and no dose is used. A sample is always mistaken for the same thing: the referee's choice, or one of the least exotic items in the book, of the same kind if there is one.",
    ),
    ruling(
      "A passed check tells what the dose really does, with any flaw. Any answer, true or false, gives a name, an effect and the level, DC and price to study it by, but a poison is named only if it is common. A hidden page stays hidden.",
    ),
    ruling(
      "An inconclusive try changes nothing, and neither does an answer that agrees with what was believed. A batch keeps the price that it was made at.",
    ),
  ],
};

const DEFORMULATION: Chapter = {
  title: "Deformulation",
  blocks: [
    "A Master Alchemist can work a recipe out from a sample, in five steps. Every check is secret.",
    grids({
      head: ["Step", "Takes", "DC"],
      rows: [
        ["Identify", "As above", "As above"],
        ["Analyse", "A dose, and a day a check: one, and one more for each full 10 of DC over 10", "The item's"],
        [
          "Craft",
          "As crafting without the recipe",
          `The item's ${signed(T.DC_WITHOUT_RECIPE)}, and ${signed(T.DC_A_FAILURE)} for each failed analysis`,
        ],
        ["Analyse the attempt", "As the first analysis", "That of the item that was really made"],
        ["Learn", "A day", `The item's, and ${signed(T.DC_A_FAILURE)} for each failure in both analyses`],
      ],
    }),
    "Each passed analysis check tells its share of what the item is made of. A failed one tells nothing, or something false if a Wisdom check fails too. A passed analysis of the attempt tells what that batch really does. Any earlier step can be repeated, and only its latest try counts. Using the attempt's dose early means crafting another.",
    ruling(
      `After a false, inconclusive or skipped identification, every check is at ${signed(T.UNIDENTIFIED)}. The latest try that gave an answer counts. Every failed analysis counts, noticed or not.`,
    ),
    house(
      "An identification goes with the batch, whoever made it, and a batch that the table saw crafted needs none. A sample can be studied even if it is taken for an item that is already known.",
    ),
    house(
      "The attempt uses the special ingredients that the analysis found, true or false. One that was missed isn't needed: the higher DC stands for working without it.",
    ),
    house(
      "All research needs an alchemist's lab that is open. A lesson doesn't, and nor does identifying without equipment.",
    ),
    house(
      `Where a test subject is needed, none is ${signed(T.SUBJECTS.none)} and an unsuitable one ${signed(T.SUBJECTS.unsuitable)}. The referee enters any other modifier.`,
    ),
    ruling(
      "Costs, days and the odds shown follow what the alchemist believes. The referee can set another level, DC and price, and is asked to if research begins on lower ones than the truth. Nobody can learn an item whose true level is above their ranks.",
    ),
    house(
      `With no belief, the sample is taken for a level ${T.PLAIN_GUESS.level}, DC ${T.PLAIN_GUESS.dc} item worth ${inGold(T.PLAIN_GUESS.priceCp)}.`,
    ),
  ],
};

const RESEARCH: Chapter = {
  title: "Reconstruction and invention",
  blocks: [
    `Reconstruction needs the item's effects to have been seen, or well described. A Master Alchemist makes a check a week, at the item's DC less ${T.RESEARCH.belowDc} but at least ${T.RESEARCH.leastDc}, for ${inGold(T.RESEARCH.levelSquaredCp)} times its level squared. Each success reveals one special component. With all of them, go on from the Craft step of deformulation.`,
    `Their tractability is how many checks they may make: ${T.RESEARCH.tractability}, plus their bonus without equipment. The learning-curve die is a d${T.RESEARCH.reconstructionDie} for reconstruction. For an invention the referee writes the item, and chooses from a d20 to a d100.`,
    house(
      `A passed check rolls the learning-curve die. A face that has come up before is a success, and any other is marked. At least one success is needed. Level 0 costs ${inGold(T.RESEARCH.levelZeroCp)}.`,
    ),
    house(
      "At least one check is allowed. The checks are counted for a character and an item, so giving up and beginning again doesn't reset them. A new rank does, and the referee can add checks.",
    ),
    ruling(
      "The item's level can't be above their ranks. A reconstruction goes ahead at once, and the referee is asked about it unless they gave a lead or the character has used the item.",
    ),
  ],
};

export function chaptersFor(open: OldOpen): Chapter[] {
  return [crafting(open), MISHAPS, LEARNING, IDENTIFYING, DEFORMULATION, RESEARCH];
}
