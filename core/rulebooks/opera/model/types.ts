import * as v from "valibot";
import { commandDefiner } from "../../../engine/command.ts";
import { eventDefiners } from "../../../engine/event.ts";
import type { Step } from "../../../engine/step.ts";
import type { Activity } from "../../../features/bench/state.ts";
import type { Character } from "../../../features/characters/state.ts";
import { chartTerms } from "../../../features/mishaps/terms.ts";
import type { Lot } from "../../../features/stores/state.ts";
import { flag, id, integer, money, oneOf, whole, wholeNumber, withDefault } from "../../../forms/field.ts";
import type { Register } from "../../../state/register.ts";
import type { Open } from "../../../state/state.ts";
import { SP } from "../../../text/money.ts";
import { capitalised } from "../../../text/words.ts";
import { UNOBTANIUM } from "./substances.ts";
import { DURATION_UNITS } from "./tables.ts";

export const MAX_RATING = 6;
export const DEFAULT_SAVE_DEVICE = 13;
export const DEFAULT_SAVE_BREATH = 16;

export const sheet = v.strictObject({
  skill: whole(0, 6, { label: "Alchemy skill", help: "From 0 to 6. At 0, checks are at −10." }),
  casterLevel: withDefault(whole(0, 99, { label: "Magic-User or Cleric level" }), 0),
  int: withDefault(whole(-10, 10, { label: "Intelligence modifier" }), 0),
  wis: withDefault(whole(-10, 10, { label: "Wisdom modifier" }), 0),
  saveDevice: withDefault(whole(1, 30, { label: "Save against Magical Devices" }), DEFAULT_SAVE_DEVICE),
  saveBreath: withDefault(whole(1, 30, { label: "Save against Breath" }), DEFAULT_SAVE_BREATH),
});

export const settings = v.strictObject({
  gentleDisasters: withDefault(
    flag({
      label: "Gentle disasters",
      help: "A passed save costs nothing, and an explosion a tenth as much, which can still be all of a small laboratory. A failed save breaks about 2,000 sp of glass either way.",
    }),
    false,
  ),
  longestUnit: withDefault(
    oneOf(
      DURATION_UNITS.map((unit) => ({ value: unit, label: `${capitalised(unit)}s` })),
      {
        label: "Longest wait is counted in",
        help: "An experiment holds its vessel while it waits. Shorten this for a short campaign, or a clock that runs in real time.",
      },
    ),
    "year",
  ),
  perfecting: withDefault(
    oneOf(
      [
        { value: "week", label: "One week" },
        { value: "duration", label: "A day, then the opus's duration" },
      ],
      { label: "Perfecting takes", help: "The rules say both, in different places." },
    ),
    "week",
  ),
  goldStandard: withDefault(
    flag({ label: "Gold standard", help: "Prices in silver are read as gold, and prices in copper as silver." }),
    false,
  ),
});

export const lab = v.strictObject({
  valueCp: withDefault(money({ label: "Laboratory value" }), 10_000 * SP),
  libraryCp: withDefault(money({ label: "Library value" }), 0),
  squares: withDefault(
    whole(10, 1000, { label: "Size, in 10-foot squares", help: "Every ten squares make room for one piece of work." }),
    30,
  ),
});

export const rating = wholeNumber(1, MAX_RATING);

export const duration = v.strictObject({
  numberRoll: integer,
  unitRoll: integer,
  number: integer,
  unit: v.picklist(DURATION_UNITS),
});

/** A Result and all that hangs from it, as the total of each roll. */
const dice = v.record(v.string(), integer);

/** All that a recorded opus holds. A combination has two results. */
export const procedure = v.strictObject({ rating, duration, results: v.array(dice) });

const property = v.strictObject({
  adjective: v.string(),
  text: v.string(),
  /** For a quality, which doubles when it comes again. */
  quality: v.optional(v.strictObject({ name: v.string(), intensity: integer })),
  fadesAt: v.optional(integer),
});

export const nature = v.strictObject({ substance: wholeNumber(0, UNOBTANIUM), properties: v.array(property) });

/** A quantity of something, off the shelf. */
const matter = v.strictObject({ name: v.string(), units: integer, priceCp: integer, note: v.string(), nature });

const source = { opus: id, opusName: v.string() };

const task = v.variant("kind", [
  v.strictObject({ kind: v.literal("experiment"), target: integer }),
  v.strictObject({ kind: v.literal("execute"), target: integer, ...source, procedure }),
  v.strictObject({ kind: v.literal("perfect"), ...source, rating }),
  v.strictObject({ kind: v.literal("modify"), target: integer, ...source, procedure, parameter: v.string() }),
  v.strictObject({ kind: v.literal("combine"), target: integer, origin: v.string(), procedure }),
  v.strictObject({ kind: v.literal("decipher"), ...source }),
]);

/** The terms of the Disaster check, and who stands in the blast. */
const risk = v.strictObject({
  save: integer,
  bonus: integer,
  gentle: v.boolean(),
  chart: chartTerms,
  crew: v.array(v.strictObject({ id, name: v.string(), saveBreath: integer })),
});

/** Fixed when the work begins, so that the odds shown were true. */
export const work = v.strictObject({
  task,
  risk,
  materials: v.nullable(matter),
  /** The lot that was chosen as the base, if one was. */
  baseLot: v.optional(id),
  longestUnit: v.picklist(DURATION_UNITS),
  /** What follows the work phase: 0 if nothing does, null if it is yet to be rolled. */
  processSeconds: v.nullable(integer),
});

export type Sheet = v.InferOutput<typeof sheet>;
export type Duration = v.InferOutput<typeof duration>;
export type Dice = Readonly<v.InferOutput<typeof dice>>;
export type Procedure = v.InferOutput<typeof procedure>;
export type Property = v.InferOutput<typeof property>;
export type Nature = v.InferOutput<typeof nature>;
export type Matter = v.InferOutput<typeof matter>;
export type Task = v.InferOutput<typeof task>;
export type TaskOf<Kind> = Extract<Task, { kind: Kind }>;
export type Risk = v.InferOutput<typeof risk>;

export interface Opus {
  id: string;
  character: string;
  name: string;
  origin: string;
  /** Null while it is unfamiliar. */
  procedure: Procedure | null;
  /** Those who could read it before it was passed on. */
  readers?: readonly string[];
}

export interface Apprentice {
  id: string;
  master: string;
  name: string;
  loyalty: number;
  saveBreath: number;
}

export interface Opera {
  sheet: Sheet;
  settings: v.InferOutput<typeof settings>;
  lab: v.InferOutput<typeof lab>;
  work: v.InferOutput<typeof work>;
  nature: Nature;
  recipe: object;
  open: { opera: Register<Opus>; apprentices: Register<Apprentice>; numbered: number };
  secret: { unfamiliar: Register<Procedure>; durations: Register<Duration> };
}

export type OperaOpen = Open<Opera>;
export type OperaStep = Step<Opera>;
export type OperaActivity = Activity<Opera>;
export type OperaLot = Lot<Opera>;
export type Alchemist = Character<Opera>;

export const { tableEvent, refereeEvent } = eventDefiners<Opera>();
export const command = commandDefiner<Opera>();
