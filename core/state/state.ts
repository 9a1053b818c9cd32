import type { Command } from "../engine/command.ts";
import type { Audience } from "./commit.ts";

/** The types that a rulebook brings with it. Shared code carries them without looking inside. */
export interface Kinds {
  sheet: object;
  settings: object;
  lab: object;
  /** What an activity remembers between its steps. */
  work: object;
  /** What a lot is, in the rulebook's terms. */
  nature: object;
  /** What a page of the recipe book holds besides its name. */
  recipe: object;
  open: object;
  secret: object;
}

/** `evolve` puts entries in and takes them out, but never changes one: it may share parts with an event. */
export type Register<T> = Record<string, Readonly<T>>;

/** Ids come from requests, and `constructor` must find nothing. */
export function find<T>(register: Record<string, T>, id: string | null | undefined): T | undefined {
  return typeof id === "string" && Object.hasOwn(register, id) ? register[id] : undefined;
}

/** For `resolve`, where `check` has already refused an unknown id. */
export function must<T>(register: Record<string, T>, id: string): T {
  const entry = find(register, id);
  if (entry === undefined) throw new Error("A checked id names nothing");
  return entry;
}

export function amend<T>(register: Register<T>, id: string, change: (entry: Readonly<T>) => Partial<T>): void {
  const entry = find(register, id);
  if (entry) register[id] = { ...entry, ...change(entry) };
}

export interface LabSettings {
  dice: "server" | "table" | "table-all";
  debt: "allow" | "refuse";
  mishapChart: boolean;
  /** Which row of the chart has the totals that its text gives to two. */
  mishapOverlap: "costly" | "catastrophic";
}

export interface Clock {
  /** The game time at the wall time `since`. An advance moves it at once, and timers catch up. */
  gameTime: number;
  since: number;
  /** Game seconds a real second; 0 is paused. */
  rate: number;
  /** Where game time stands while a timer's step waits for real dice. */
  heldAt: number | null;
  /** Rises whenever the wall time of what is due may have moved. */
  revision: number;
}

export interface Seat {
  id: string;
  name: string;
  role: "referee" | "player";
}

export interface Condition {
  name: string;
  until: number | null;
}

export interface Character<K extends Kinds = Kinds> {
  id: string;
  seat: string;
  name: string;
  sheet: K["sheet"];
  purseCp: number;
  conditions: readonly Condition[];
  /** Other players may draw this character into their work. */
  willHelp: boolean;
  /** Kept, so that the log can still name them. */
  retired: boolean;
}

export interface Lot<K extends Kinds = Kinds> {
  id: string;
  character: string;
  name: string;
  units: number;
  /** For one unit. */
  priceCp: number;
  note: string;
  /** Null for goods that the rulebook knows nothing of. */
  nature: K["nature"] | null;
}

export interface Recipe<K extends Kinds = Kinds> {
  id: string;
  name: string;
  details: K["recipe"];
  knownBy: readonly string[];
}

/** Damage to the laboratory that is yet to be paid for or mended. */
export interface Repair {
  id: string;
  cause: string;
  billCp: number;
  shutUntil: number | null;
  shutUntilPaid: boolean;
}

export interface Phase {
  /** What is going on, in words. */
  phase: string;
  /** The character and their helpers can do nothing else meanwhile. */
  supervised: boolean;
  /** When this phase ends; null if that is secret, or waits on a choice. */
  dueAt: number | null;
  /** When the whole work ends, if the table knows. */
  endsAt: number | null;
}

export interface Activity<K extends Kinds = Kinds> extends Phase {
  id: string;
  character: string;
  helpers: readonly string[];
  title: string;
  startedAt: number;
  phaseAt: number;
  /** Counts its phases, so that two that end at one moment are different timers. */
  beat: number;
  work: K["work"];
}

export interface Timer {
  kind: string;
  subject: string;
  due: number;
  beat: number;
}

/** A step that has stopped for real dice, and what it holds meanwhile. */
export interface Wait {
  character: string | null;
  activity: string | null;
  lot: string | null;
  holdsSlot: boolean;
  holdsClock: boolean;
}

export interface RollRequest {
  request: string;
  step: string;
  purpose: string;
  notation: string;
  scene?: string;
  keep?: "highest" | "lowest";
}

export interface Answer {
  audience: Audience;
  purpose: string;
  occurrence: number;
  dice: string;
  faces: readonly number[];
}

export type Cause = { timer: Timer } | { command: Command; seat: string };

export interface Decision {
  id: string;
  question: string;
  raisedAt: number;
  /** The command that settles it, filled in with the suggested answer. */
  suggestion: Command;
}

/** All that the table may know, folded from table events alone. */
export interface Open<K extends Kinds = Kinds> {
  name: string;
  rulebook: string;
  settings: LabSettings & K["settings"];
  lab: K["lab"];
  clock: Readonly<Clock>;
  seedHashes: { open: string; secret: string };
  /** The last rewind, which sets the timers after it apart from their voided selves. */
  epoch: string;
  /** The commit up to which anyone may read the secrets. */
  publishedThrough: string | null;
  seats: Register<Seat>;
  characters: Register<Character<K>>;
  lots: Register<Lot<K>>;
  recipes: Register<Recipe<K>>;
  repairs: Register<Repair>;
  activities: Register<Activity<K>>;
  waits: Register<Wait>;
  requests: Register<RollRequest>;
  rules: K["open"];
}

export interface Secret<K extends Kinds = Kinds> {
  dueAt: Record<string, number>;
  /** Activities whose rolls wait for the referee. */
  inHand: Record<string, true>;
  /** What it takes to run each waiting step again. */
  steps: Register<{ cause: Cause; answers: readonly Answer[] }>;
  requests: Register<RollRequest>;
  decisions: Register<Decision>;
  recipes: Register<Recipe<K>>;
  rules: K["secret"];
}

/** The lab as one viewer has it. */
export interface View<K extends Kinds = Kinds> {
  open: Open<K>;
  secret?: Secret<K>;
}

export interface State<K extends Kinds = Kinds> extends View<K> {
  secret: Secret<K>;
}
