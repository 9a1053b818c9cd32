import type { Rulebook } from "../../engine/rulebook.ts";
import { FEATURES } from "../../features/index.ts";
import { GOLD_STANDARD } from "../../text/money.ts";
import { act } from "./actions.ts";
import { make, onDue } from "./basket.ts";
import { begin } from "./begin.ts";
import { cardDrawn } from "./cards.ts";
import { choose, placate } from "./choices.ts";
import { conditionsInWork } from "./conditions.ts";
import { gaugesMoved } from "./crucible.ts";
import { coughTreated, cure } from "./cure.ts";
import { flawEvents, unitsLeave } from "./flaws.ts";
import { checkInterruption, forecastInterruption, onInterrupt } from "./giving-up.ts";
import { onRuined, sceneOf } from "./mishap.ts";
import { modifiers } from "./modifiers.ts";
import { proposals, refereeProposals, waysToStart } from "./proposals.ts";
import { research } from "./research.ts";
import { type Challenge, lab, nature, recipe, settings, sheet, work } from "./types.ts";

export const challenge: Rulebook<Challenge> = {
  id: "challenge",
  features: [...FEATURES, conditionsInWork],
  spokenPurposes: {
    Time: "Time taken",
    Days: "Days that it lasts",
    "Carried die (added)": "Added to Fate by earlier luck",
    "Carried die (taken off)": "Taken off Fate by earlier luck",
    "Which material": "Which rare material it touches",
    "Which formula": "Which formula is ruined",
    "Which item": "Which item is destroyed",
    "Which unit": "Which one is faulty",
  },
  sheet,
  settings,
  lab,
  work,
  nature,
  recipes: {
    fields: recipe,
    aliases: { priceCp: ["market price", "value"], note: ["notes", "effect", "description"] },
  },
  commands: [begin, act, choose, placate, make, cure, ...modifiers.commands, ...research.commands],
  events: [gaugesMoved, cardDrawn, coughTreated, ...flawEvents, ...modifiers.events, ...research.events],
  blank: () => ({ open: { modifiers: {}, projects: {}, current: {} }, secret: { flaws: {}, prizes: {} } }),
  coinage: () => GOLD_STANDARD,
  slots: () => null,
  onDue,
  checkInterruption,
  onInterrupt,
  sceneOf,
  onRuined,
  onTaken: unitsLeave,
  forecastInterruption,
  waysToStart,
  proposals,
  refereeProposals,
  describeNature: (_lot, { intensity }) => [`Intensity ${intensity}.`],
};
