import { diceAlone, formatNotation, sidesOf, totalOf } from "../dice/expression.ts";
import { parseNotation } from "../dice/notation.ts";
import type { Audience, LabEvent } from "../state/commit.ts";
import type { Kinds, Open, Secret, State } from "../state/state.ts";
import type { EventKind } from "./event.ts";
import { digestOf } from "./ids.ts";
import { type Roll, rolled } from "./roll-events.ts";
import { bookAt, type Rulebook } from "./rulebook.ts";

/** Every loop in a rule ends: no step comes near this. */
const ROLL_BUDGET = 2000;

export interface RollSpec {
  step: string;
  audience: Audience;
  purpose: string;
  /** How many rolls for this purpose the step has already made in this lane. */
  occurrence: number;
  /** The dice alone, such as `2d4`. */
  dice: string;
  /** With its modifiers, and which dice are kept. */
  notation: string;
  sides: readonly number[];
}

export interface RollResult {
  faces: readonly number[];
  source: "server" | "table";
  /** The request that this throw answers. */
  request?: string;
  /** The referee's reason for choosing these faces. */
  overridden?: string;
  /** Made in an earlier run of the step, so the log has it already. */
  logged?: boolean;
}

/** Gives no throw where people are to roll. */
export type DiceSource = (spec: RollSpec, insist: boolean) => RollResult | undefined;

export interface RollOptions {
  secret?: boolean;
  /** Faces that came with the command. */
  faces?: readonly number[];
  /** Never stop for real dice. */
  atOnce?: boolean;
  /** The target that the die is shown landing against. Give none that is a secret from those who see the roll. */
  needs?: Roll["needs"];
}

export class RollAwaited extends Error {
  constructor(readonly spec: RollSpec) {
    super("The step waits for a roll");
  }
}

export interface StepInfo {
  id: string;
  now: number;
  seat: string | null;
}

/** One run of a rule. `open` and `secret` stay as they were when it began; its events are all that it changes. */
export class Step<K extends Kinds = Kinds> {
  readonly id: string;
  readonly now: number;
  readonly seat: string | null;
  open: Open<K>;
  secret: Secret<K>;
  readonly events: LabEvent[] = [];
  /** What is going on, for someone who is asked to roll before any of it is in the log. */
  scene?: string;
  private readonly kinds: EventKind[] = [];
  private draft?: { state: State<K>; folded: number };
  private readonly tallies = new Map<string, number>();

  constructor(
    public book: Rulebook,
    state: State<K>,
    info: StepInfo,
    private readonly dice: DiceSource,
  ) {
    this.id = info.id;
    this.now = info.now;
    this.seat = info.seat;
    this.open = state.open;
    this.secret = state.secret;
  }

  emit<F extends object>(kind: EventKind<Kinds, F>, fields: NoInfer<F>): void {
    this.events.push(eventOf(kind, fields));
    this.kinds.push(kind);
  }

  /** The lab with this step's events folded in, for a rule whose later parts depend on its earlier ones. */
  get sofar(): State<K> {
    this.draft ??= { state: { open: registersOf(this.open), secret: registersOf(this.secret) }, folded: 0 };
    const { state, folded } = this.draft;
    const commit = {
      id: this.id,
      at: new Date(this.open.clock.since).toISOString(),
      gameTime: this.now,
      by: this.seat,
      events: [],
    };
    this.events.slice(folded).forEach((event, index) => {
      const kind = this.kinds[folded + index];
      kind?.evolve?.(state.open, event, commit);
      kind?.evolveSecret?.(state.secret, event, commit);
    });
    this.draft.folded = this.events.length;
    return state;
  }

  /** Brings `open`, `secret` and `book` up to date, for a step that goes on to play another rule. */
  refresh(): void {
    this.open = registersOf(this.sofar.open);
    this.secret = registersOf(this.sofar.secret);
    this.book = bookAt(this.book, this.open);
  }

  /**
   * For a step that may fill several commits, and whose table events don't build on its secret ones. Where the table
   * sees it cut then says nothing of how long the secrets are.
   */
  putSecretsLast(): void {
    const bySecrecy = (a: { audience: Audience }, b: { audience: Audience }): number =>
      Number(a.audience === "referee") - Number(b.audience === "referee");
    this.events.sort(bySecrecy);
    this.kinds.sort(bySecrecy);
    this.draft = undefined;
  }

  /** Each noun is counted apart, so a lot's id says nothing of how many secret things were made before it. */
  newId(noun: string): string {
    return idOf(this.id, noun, this.tally(`id ${noun}`));
  }

  /** An id that doesn't depend on what else the step has made. */
  idFrom(name: string): string {
    return digestOf(this.id, name);
  }

  /** Plays something with a `scene`. If one of its rolls must be waited for, the scene stands, and goes with the request. */
  within<T>(scene: string, play: () => T): T {
    const outer = this.scene;
    this.scene = scene;
    const result = play();
    this.scene = outer;
    return result;
  }

  roll(purpose: string, notation: string, options: RollOptions = {}): number {
    return this.rollFaces(purpose, notation, options).total;
  }

  rollFaces(purpose: string, notation: string, options: RollOptions = {}): { total: number; faces: readonly number[] } {
    if (this.tally("rolls") >= ROLL_BUDGET) throw new Error("A step has spent its budget of rolls");
    const expression = parseNotation(notation);
    const audience = options.secret ? "referee" : "table";
    const occurrence = this.tally(`${audience} ${purpose}`);
    const sides = sidesOf(expression);
    const spec: RollSpec = {
      step: this.id,
      audience,
      purpose,
      occurrence,
      dice: diceAlone(expression),
      notation: formatNotation(expression),
      sides,
    };
    const thrown: RollResult | undefined = options.faces
      ? { faces: options.faces, source: "table" }
      : this.dice(spec, options.atOnce ?? false);
    if (!thrown) throw new RollAwaited(spec);
    const { faces, source, request, overridden } = thrown;
    const total = totalOf(expression, faces);
    if (!thrown.logged) {
      const roll = { purpose, notation: spec.notation, faces: [...faces], total, source };
      this.emit(rolled[audience], {
        ...roll,
        step: this.id,
        occurrence,
        ...(request && { request }),
        ...(overridden && { overridden }),
        ...(options.needs && { needs: options.needs }),
      });
    }
    return { total, faces };
  }

  private tally(what: string): number {
    const before = this.tallies.get(what) ?? 0;
    this.tallies.set(what, before + 1);
    return before;
  }
}

/** Copies a half of the state down to its registers. Their entries never change, so they can be shared. */
function registersOf<Half extends object>(half: Half): Half {
  const copy = { ...half };
  for (const key in copy) {
    const part = copy[key];
    if (typeof part === "object" && part !== null) copy[key] = key === "rules" ? registersOf(part) : { ...part };
  }
  return copy;
}

export function eventOf<F extends object>(kind: EventKind<Kinds, F>, fields: NoInfer<F>): LabEvent {
  return { type: kind.type, audience: kind.audience, ...fields };
}

export function idOf(step: string, noun: string, index: number): string {
  return `${step}-${noun}${index === 0 ? "" : index + 1}`;
}
