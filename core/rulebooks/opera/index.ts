import type { Rulebook } from "../../engine/rulebook.ts";
import { FEATURES } from "../../features/index.ts";
import { apprentices } from "./apprentices.ts";
import { combine } from "./combine.ts";
import { courseEvents, forecastInterruption, forgetDuration, onDue, onInterrupt } from "./course.ts";
import { decipher, opusDeciphered } from "./decipher.ts";
import { disasterEvents, loseValue, sceneOf } from "./disaster.ts";
import { execute } from "./execute.ts";
import { experiment } from "./experiment.ts";
import { grimoire } from "./grimoire.ts";
import { hazards } from "./hazards.ts";
import { laboratory, slotsOf } from "./laboratory.ts";
import { plainGoods, unitsAPound } from "./materials.ts";
import { coinage } from "./model/coinage.ts";
import { lab, nature, type Opera, settings, sheet, work } from "./model/types.ts";
import { modify } from "./modify.ts";
import { importOpus } from "./opus-file.ts";
import { perfect } from "./perfect.ts";
import { proposals, waysToStart } from "./proposals.ts";
import { describeNature, shelves } from "./shelves.ts";
import { unfamiliar } from "./unfamiliar.ts";

const parts = [laboratory, shelves, hazards, apprentices, grimoire, unfamiliar];

export const opera: Rulebook<Opera> = {
  id: "opera",
  features: FEATURES,
  spokenPurposes: {
    "Duration: number": "How long it takes",
    "Duration: unit": "What the wait is counted in",
    Result: "What comes of the work",
    Rating: "The rating of the opus",
    Loyalty: "Loyalty check",
    "Laboratory loss": "Damage to the laboratory",
    Amount: "How much it shrinks or grows",
    "Shrink or grow": "Whether it shrinks or grows",
    Appearance: "How its look changes",
    Likeness: "What it looks like",
    Quality: "The quality that it gains",
    "Glow: distance": "How far it glows",
    "Glow: intensity": "How brightly it glows",
    "Glow: character": "The kind of glow",
    "Glow: duration": "How long it glows",
    "Magnetism: range": "How far its magnetism reaches",
    "Magnetism: intensity": "How strong its magnetism is",
    "Radiation: how often": "How often its radiation harms",
    "Storage capacity": "How much energy it holds",
    "Intensity of release": "How strongly it gives the energy out",
    "Release delay": "When it gives the energy out",
    "Length of delay": "How long the delay is",
    Trigger: "What sets it off",
    "Transmutation: steps up": "Steps up the chart of substances",
    "Transmutation: steps down": "Steps down the chart of substances",
  },
  sheet,
  settings,
  lab,
  work,
  nature,
  commands: [
    experiment,
    execute,
    perfect,
    modify,
    combine,
    decipher,
    importOpus,
    ...parts.flatMap((part) => part.commands),
  ],
  events: [opusDeciphered, ...courseEvents, ...disasterEvents, ...parts.flatMap((part) => part.events)],
  timers: shelves.timers,
  blank: () => ({ open: { opera: {}, apprentices: {}, numbered: 0 }, secret: { unfamiliar: {}, durations: {} } }),
  coinage,
  value: { of: (open) => open.lab.valueCp, lose: loseValue },
  sceneOf,
  onRuined: forgetDuration,
  slots: slotsOf,
  onDue,
  onInterrupt,
  forecastInterruption,
  waysToStart,
  proposals,
  describeNature,
  plainGoods,
  unitsAPound,
};
