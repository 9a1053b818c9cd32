import type { Rulebook } from "../../engine/rulebook.ts";
import { FEATURES } from "../../features/index.ts";
import { GOLD_STANDARD } from "../../text/money.ts";
import { analyse, review } from "./analysis.ts";
import { attempt, learnRecipe } from "./attempt.ts";
import { beliefEvents, itemIn } from "./belief.ts";
import { cutShort, forecastInterruption, onDue, onInterrupt, stoppedTrying } from "./course.ts";
import { craft } from "./craft.ts";
import { doseEvents, onTaken } from "./doses.ts";
import { settleFlaw } from "./flaws.ts";
import { identify, verdictKept } from "./identify.ts";
import { knowledge, onKnowledgeChanged, veil } from "./knowledge.ts";
import { offerSource, takeLesson, waiveFee } from "./lessons.ts";
import { mishaps, sceneOf } from "./mishaps.ts";
import { proposals, refereeProposals, waysToStart } from "./proposals.ts";
import { invent, reconstruct, research } from "./research.ts";
import { samples } from "./samples.ts";
import { starterBook, starterGoods } from "./starter.ts";
import { studies } from "./study.ts";
import { truthKept } from "./truth.ts";
import { lab, nature, type OldWorld, recipe, settings, sheet, work } from "./types.ts";
import { onWithdrawn } from "./withdrawal.ts";

const parts = [knowledge, samples, mishaps, studies];

export const oldworld: Rulebook<OldWorld> = {
  id: "oldworld",
  features: FEATURES,
  spokenPurposes: {
    "Its lie": "What it is mistaken for",
    "False flaw": "The flaw that they wrongly find",
    "Which item": "Which item it really is",
    Ruin: (name) => `Whether the ${name} survives`,
    Minutes: "Minutes of confusion",
    Steps: "Steps of ability lost",
    "Which ability": "Which ability is harmed",
    Learn: "Learning the recipe",
    Craft: "Crafting",
    Identify: "Identifying it",
    Wisdom: "Wisdom check",
    "Mishap chance": "Whether there is a mishap",
  },
  sheet,
  settings,
  lab,
  work,
  nature,
  recipes: {
    fields: recipe,
    starter: starterBook,
    starterGoods,
    priceOf: ({ priceCp }) => priceCp,
    ingredientsOf: ({ special }) => special,
    veil,
    hidingCaveat:
      "An identification, true or false, may still tell the table this item's name, effect, price, level and DC.",
    onWithdrawn,
    onKnowledgeChanged,
    aliases: {
      priceCp: ["market price", "value", "cost"],
      level: ["item level", "lvl"],
      dc: ["craft DC", "crafting DC"],
      kind: ["type"],
      effect: ["effects", "description"],
      special: ["ingredients", "special ingredient"],
      note: ["notes"],
    },
  },
  commands: [
    craft,
    identify,
    offerSource,
    takeLesson,
    waiveFee,
    settleFlaw,
    analyse,
    attempt,
    review,
    learnRecipe,
    reconstruct,
    invent,
    research,
    ...parts.flatMap((part) => part.commands),
  ],
  events: [
    verdictKept,
    stoppedTrying,
    truthKept,
    ...beliefEvents,
    ...doseEvents,
    ...parts.flatMap((part) => part.events),
  ],
  blank: () => ({
    open: { studies: {}, leads: {}, tasted: {}, hearsay: {} },
    secret: { truths: {}, studies: {}, tasted: {}, unnamed: {}, mislearned: {}, mishaps: {} },
  }),
  coinage: () => GOLD_STANDARD,
  slots: () => null,
  onDue,
  onInterrupt,
  onRuined: cutShort,
  sceneOf,
  onTaken,
  believedName: (open, { nature }) => (nature?.fault ? null : itemIn(open, nature?.believed)?.name),
  forecastInterruption,
  waysToStart,
  proposals,
  refereeProposals,
  describeNature: (_lot, { remarks }) => [...remarks],
};
