import { describe, expect, test } from "vitest";
import { oddsOf } from "../../../../core/dice/odds.ts";
import { seededRoller } from "../../../../core/engine/dice-source.ts";
import type { RollSpec } from "../../../../core/engine/step.ts";
import { pointsFor } from "../../../../core/rulebooks/challenge/checks.ts";
import { choicesIn } from "../../../../core/rulebooks/challenge/choices.ts";
import { Coach } from "../../../../core/rulebooks/challenge/coach/coach.ts";
import type { Goal, Situation } from "../../../../core/rulebooks/challenge/coach/situation.ts";
import { ACTION_NAMES, ACTIONS, AFFLICTIONS, NO_OMEN } from "../../../../core/rulebooks/challenge/tables.ts";
import type { Qualities, Work } from "../../../../core/rulebooks/challenge/types.ts";
import { DAY, HOUR } from "../../../../core/text/time.ts";
import { facesTotalling, isFor } from "../../support/script.ts";
import { A_POTION, CoachedLab } from "./coached-lab.ts";

const A_FIRE: Goal = { intensity: 2, units: 1, formula: false };
const CHART = { mishapChart: true };
const NOTHING_YET = { intensity: 0, quantity: 0, volatility: 0, cost: 0, time: 0 };

type Position = Partial<Qualities> & Partial<Omit<Work, "qualities">>;

function labAt(position: Position, settings: object = {}, goal = A_FIRE): CoachedLab {
  const { intensity = 0, quantity = 0, volatility = 0, cost = 0, time = 0, ...rest } = position;
  const lab = new CoachedLab(settings, goal).fork();
  Object.assign(lab.work, { qualities: { intensity, quantity, volatility, cost, time }, ...rest });
  return lab;
}

function chanceAt(position: Position, rest: Partial<Situation> = {}): number {
  return new Coach().advise({ ...labAt(position).situation, ...rest })!.chance;
}

/** One throw for each result of a roll that could bear on the goal. */
function throwsFor({ purpose, notation, sides }: RollSpec): [faces: number[], chance: number][] {
  if (/^(Damage|Days|Mishap chart)/.test(purpose)) return [[sides.map(() => 1), 1]];
  // The sheet has +0 in these.
  const saveDc = Number(/^(?:Dexterity|Intelligence) save \(DC (\d+)/.exec(purpose)?.[1]);
  const action = ACTION_NAMES.find((name) => isFor(purpose, ACTIONS[name].name));
  const dice = notation.match(/^\d+d\d+(k[hl]1)?/)![0];
  const throws = new Map<number, [number[], number]>();
  for (const [total, chance] of oddsOf(dice)) {
    const result = action ? pointsFor(action, total + 5) : saveDc ? Number(total >= saveDc) : total;
    const faces = dice.includes("k") ? sides.map(() => total) : facesTotalling(total, sides);
    throws.set(result, [faces, chance + (throws.get(result)?.[1] ?? 0)]);
  }
  return [...throws.values()];
}

/** Sends one command to the real engine with every throw of the dice, and averages the coach's chance afterwards. */
function meanAfter(lab: CoachedLab, coach: Coach, option?: string): number {
  let mean = 0;
  const paths: number[][] = [[]];
  for (let path = paths.pop(); path; path = paths.pop()) {
    const [game, given, taken] = [lab.fork(), path, [] as number[]];
    let chance = 1;
    game.roller = (ask) => {
      const throws = throwsFor(ask);
      const place = given[taken.length];
      if (place === undefined) for (let other = 1; other < throws.length; other++) paths.push([...taken, other]);
      taken.push(place ?? 0);
      const [faces, its] = throws[place ?? 0]!;
      chance *= its;
      return faces;
    };
    game.send(game.commandFor(option));
    mean += chance * coach.advise(game.situation)!.chance;
  }
  return mean;
}

describe("the end step, worked by hand", () => {
  const basket: Position = { stage: { awaits: "basket" }, intensity: 2, quantity: 1 };

  test("a calm batch is safe, and a weak or short one is no use", () => {
    expect(chanceAt(basket)).toBe(1);
    expect(chanceAt({ ...basket, intensity: 1 })).toBe(0);
    expect(chanceAt(basket, { goal: { ...A_FIRE, units: 2 } })).toBe(0);
  });

  test("a Big Boom takes any unit of batch or stock alike", () => {
    // At Volatility 4 a 20 booms, a 19 leads to 5, and the rest to 3 or less. At 3 only a 20 leads back to 4.
    const hit = (volatility: number, stock = 0) => 1 - chanceAt({ ...basket, volatility }, { stock });
    expect(hit(2)).toBeCloseTo(0, 9);
    expect(hit(3)).toBeCloseTo(hit(4) / 20, 9);
    expect(hit(4)).toBeCloseTo((1 + hit(5) + 6 * hit(3)) / 20, 9);
    // Two Big Booms are all but impossible from here.
    expect(hit(4, 3)).toBeCloseTo(hit(4) / 4, 3);
    expect(chanceAt({ ...basket, volatility: 4, quantity: 2 })).toBeGreaterThan(0.999);
  });

  test("with the mishap chart, 8 rolls in 20 at Volatility 1 are explosions, and each needs a 12", () => {
    const chanceWith = (position: Position) => new Coach().advise(labAt({ ...basket, ...position }, CHART).situation)!;
    const conditions = [{ name: AFFLICTIONS.fog.name, until: null }];
    expect(chanceWith({ volatility: 1 }).chance).toBeCloseTo(1 - 0.4 * 0.55, 9);
    expect(chanceWith({ volatility: 1, conditions }).chance).toBeCloseTo(1 - 0.2 * 0.55 - 0.2 * (1 - 0.45 ** 2), 9);
    expect(chanceWith({ ruined: true })).toEqual({ chance: 0, options: {} });
  });

  test("Rubedo makes up one point, a quarter of the time at +5", () => {
    const short = { intensity: 1, quantity: 1 };
    expect(new Coach().advise(labAt(short).situation)).toEqual({ chance: 0.25, options: { rubedo: 0.25 } });
    expect(chanceAt({ ...short, omen: { ...NO_OMEN, inspired: true } })).toBeCloseTo(1 - 0.75 ** 2);
    expect(chanceAt({ ...short, conditions: [{ name: AFFLICTIONS.fog.name, until: null }] })).toBeCloseTo(0.25 ** 2);
    expect(chanceAt({ intensity: 1 })).toBe(0);
  });
});

describe("each option's chance is the mean over what the real engine can do next", () => {
  const start = new CoachedLab().situation.startedAt;
  const held = (condition: keyof typeof AFFLICTIONS, seconds: number | null) => ({
    name: AFFLICTIONS[condition].name,
    until: seconds && start + seconds,
  });
  const before = { ...NOTHING_YET, intensity: 2, quantity: 1, time: 5 };
  const changes = { intensity: 1, quantity: -1, volatility: 3, cost: 0 };
  const assistant = { id: "igor", character: null, name: "Igor", source: "assistant", changes } as const;

  test.each<[string, Position, object?]>([
    ["on top of Intensity", { intensity: 1, volatility: 3, time: 5 }],
    ["pressed and inspired", { intensity: 1, time: 4, pressed: true, omen: { ...NO_OMEN, inspired: true } }],
    ["after Quick Work", { quantity: 1, volatility: 1, time: 6, omen: { carried: 1, quick: true, inspired: false } }],
    ["when an overrun is void", { intensity: 1, quantity: 1, volatility: 4, time: 5 }, { overrun: "void" }],
    [
      "doubling after a Big Boom",
      { ...before, volatility: 9, stage: { awaits: "doubling", points: 1, before }, omen: { ...NO_OMEN, carried: -1 } },
      { overrun: "void", hoursPerUnit: 8 },
    ],
    [
      "a slip under conditions that run out",
      {
        ...before,
        intensity: 1,
        volatility: 5,
        time: 9,
        stage: { awaits: "slip", before },
        conditions: [held("refinement", 2 * DAY + HOUR), held("vapors", null)],
      },
      { hoursPerUnit: 3 },
    ],
    ["at the door", { time: 5, stage: { awaits: "neighbours" }, conditions: [held("fumes", DAY), held("fog", DAY)] }],
    ["with a modifier", { quantity: 2, volatility: 2, modifiers: [assistant] }],
    ["at the boon", { intensity: 2, quantity: 1, volatility: 6, stage: { awaits: "boon" } }],
    ["with the mishap chart", { intensity: 2, quantity: 1, volatility: 4, time: 4 }, CHART],
    [
      "with the chart, once Fate's explosion is past, after Quick Work",
      {
        ...before,
        volatility: 2,
        drawn: ["Destructive Explosion"],
        omen: { ...NO_OMEN, quick: true },
        conditions: [held("fog", DAY)],
      },
      CHART,
    ],
    [
      "with the chart, under a fog that may outlast Rubedo",
      { ...before, volatility: 3, time: 3, conditions: [held("refinement", 2 * DAY)] },
      { ...CHART, overrun: "void" },
    ],
  ])("%s", (_name, position, settings) => {
    const [lab, coach] = [labAt(position, settings), new Coach()];
    const { chance, options } = coach.advise(lab.situation)!;
    const { awaits } = lab.work.stage;
    if (awaits !== "action") expect(Object.keys(options)).toEqual([...choicesIn(lab.work).keys()]);
    if (awaits === "neighbours") expect(chance).toBeCloseTo(meanAfter(lab, coach), 5);
    for (const [option, its] of Object.entries(options)) {
      expect(its, option).toBeCloseTo(meanAfter(lab, coach, option), 4);
    }
  });
});

test.each([{}, CHART])(
  "following the coach through the real engine meets the goal as often as it says: %o",
  (settings) => {
    const lab = labAt({ intensity: 1, quantity: 1, volatility: 7, time: 6 }, settings, { ...A_FIRE, units: 2 });
    const coach = new Coach();
    const { chance } = coach.advise(lab.situation)!;
    const games = 1500;
    let met = 0;
    for (let count = 0; count < games; count++) {
      const game = lab.fork();
      const seed = count.toString(16).padStart(64, "0");
      game.roller = seededRoller({ open: seed, secret: seed });
      const success = game.follow(coach);
      expect(coach.advise(game.situation)).toEqual({ chance: Number(success), options: {} });
      if (success) met++;
    }
    expect(Math.abs(met / games - chance)).toBeLessThan(3 * Math.sqrt((chance * (1 - chance)) / games));
  },
);

test("a formula is safer among others, and with none there is no chance", () => {
  const among = (formulas: number) =>
    chanceAt({ volatility: 3, time: 6 }, { goal: { ...A_FIRE, formula: true }, formulas });
  const basic = chanceAt({ volatility: 3, time: 6 });
  expect(among(0)).toBe(0);
  expect(among(1)).toBeLessThan(among(3));
  expect(among(3)).toBeLessThan(basic);
});

test("it solves once, with progress, and again only when its table doesn't serve", () => {
  const coach = new Coach();
  const progressOf = (situation: Situation): number[] => {
    const progress: number[] = [];
    coach.advise(situation, (done) => progress.push(done));
    return progress;
  };
  const first = progressOf(labAt({ time: 6 }).situation);
  expect(first).toEqual(first.toSorted((a, b) => a - b));
  expect([first[0], first.at(-1)]).toEqual([0, 1]);
  const { situation } = labAt({ intensity: 1, time: 3, spent: 3 });
  expect(progressOf(situation)).toEqual([]);
  expect(coach.advise(situation)).toEqual(new Coach().advise(situation));
  expect(progressOf({ ...situation, goal: A_POTION })).not.toEqual([]);
  expect(progressOf(labAt({ volatility: 40, time: 3 }, {}, A_POTION).situation)).not.toEqual([]);
});

test("it declines a game that is too large", () => {
  const lab = new CoachedLab({ time: 200 }, { intensity: 30, units: 20, formula: false });
  expect(new Coach().advise(lab.situation)).toBeUndefined();
});
