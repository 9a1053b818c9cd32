import type { Audience } from "./commit.ts";
import type { Register } from "./register.ts";

// The engine's own part of the state. Each feature adds its part to these interfaces, with `declare module`.

/** The types that a rulebook brings with it. Shared code carries them without looking inside. */
export interface Kinds {
  settings: object;
  open: object;
  secret: object;
}

export interface LabSettings {
  dice: "server" | "table" | "table-all";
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
  /** The dice alone, such as `5d20`. */
  notation: string;
  /** With its bonuses and multipliers, such as `5d20x100`, if it has any. */
  fullNotation?: string;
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

/**
 * These field names mean the same in every command. The feature that owns each refuses an unknown id. The engine lets
 * a player name only their own, and reserves them while the step waits for dice.
 */
export interface Command {
  type: string;
  character?: string;
  activity?: string;
  lot?: string;
  [field: string]: unknown;
}

export type Cause = { timer: Timer } | { command: Command; seat: string };

/** All that the table may know, folded from table events alone. */
export interface Open<K extends Kinds = Kinds> {
  settings: LabSettings & K["settings"];
  clock: Readonly<Clock>;
  /** The last rewind, which sets the timers after it apart from their voided selves. */
  epoch: string;
  seats: Register<Seat>;
  waits: Register<Wait>;
  requests: Register<RollRequest>;
  rules: K["open"];
}

export interface Secret<K extends Kinds = Kinds> {
  /** What it takes to run each waiting step again. */
  steps: Register<{ cause: Cause; answers: readonly Answer[] }>;
  requests: Register<RollRequest>;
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
