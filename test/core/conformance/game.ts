import type { Command } from "../../../core/lab/command.ts";
import type { Actor } from "../../../core/lab/commit.ts";
import type { Forecast } from "../../../core/lab/forecast.ts";
import type { Table } from "../../../core/lab/play.ts";
import type { Refusal } from "../../../core/lab/refusal.ts";
import type { State } from "../../../core/lab/state.ts";
import { YEAR } from "../../../core/lab/time.ts";
import type { Happened } from "../support/happened.ts";
import { type Founding, REFEREE, TestLab } from "../support/lab.ts";
import { Chance } from "./chance.ts";
import { answerToRoll, randomMove } from "./moves.ts";
import type { DiceMode, Profile } from "./profile.ts";

const CHECKPOINT_EVERY = 40;

/** Seeded random play, and the record of it that the tests examine. */
export class Game extends TestLab {
  readonly accepted: { command: Command; forecast: Forecast; happened: Happened }[] = [];
  readonly refusals: Refusal[] = [];
  /** The live state at moments along the way, with the length that the log then had. */
  readonly checkpoints: { commits: number; state: State }[] = [];
  mutations = 0;
  private readonly chance: Chance;
  private readonly players = [this.seat("Alice"), this.seat("Bob")];

  constructor(
    readonly profile: Profile,
    founding: Founding,
    readonly dice: DiceMode,
    seed: number,
  ) {
    super(profile.book, { ...founding, settings: { ...founding.settings, dice } });
    this.chance = new Chance(seed);
    profile.sheets.forEach((sheet, index) => {
      const add = { type: "character.add", name: `Adept ${index + 1}`, sheet, purseCp: 1_000_000, willHelp: true };
      const character = this.create(add, this.players[index % 2]);
      for (const command of profile.setUp?.(character, this) ?? []) {
        this.send(command);
        this.rollAll();
      }
    });
    for (let move = 1; move <= profile.moves; move++) {
      this.move();
      if (move % CHECKPOINT_EVERY === 0) this.checkpoint();
    }
    this.windDown();
    this.checkpoint();
  }

  private move(): void {
    const { chance } = this;
    // The alarm is nearly always late.
    this.wall += chance.pick([0, 1, 900, 60_000, 3_600_000]);
    this.settle();
    this.script((chance.happens(0.5) && chance.pick(this.profile.luck ?? [])) || {});
    // Most waiting rolls are made at once, and some only after the lab has moved on.
    while (this.requests.length > 0 && chance.happens(0.85)) {
      const actor = this.anyone();
      const answer = answerToRoll(this, actor, chance);
      if (answer) this.try(answer, actor);
    }
    if (chance.happens(0.12)) {
      this.try({ type: "clock.next" }, REFEREE);
      return;
    }
    const actor = this.anyone();
    const played = new Set(this.accepted.map(({ command }) => command.type));
    this.try(randomMove(this, actor, chance, played, this.profile.favoured), actor);
    // A change of dice mode lasts only until the rolls that it caught waiting are made.
    if (this.open.settings.dice !== this.dice) {
      this.rollAll();
      this.send({ type: "settings.edit", dice: this.dice });
    }
  }

  private anyone(): Actor {
    return this.chance.pick([REFEREE, REFEREE, ...this.players]);
  }

  private try(command: Command, actor: Actor): void {
    const forecast = this.attemptForecast(command, actor);
    if ("chances" in forecast) this.accepted.push({ command, forecast, happened: this.send(command, actor) });
    else this.refusals.push(forecast);
  }

  private windDown(): void {
    this.script({});
    this.rollAll();
    this.advance(1000 * YEAR);
    this.rollAll();
  }

  private checkpoint(): void {
    this.checkpoints.push({ commits: this.log.length, state: structuredClone(this.state) });
  }

  protected override play<T>(playing: (table: Table) => T): T {
    const before = JSON.stringify(this.state);
    const played = playing(this);
    if (JSON.stringify(this.state) !== before) this.mutations++;
    return played;
  }
}
