import { describe, expect, test } from "vitest";
import { playTimer } from "../../../../core/engine/play.ts";
import { waitingFor } from "../../../../core/features/plans/judging.ts";
import { obstacleToPlan, outlookOf } from "../../../../core/features/plans/outlook.ts";
import { afterTimerFault } from "../../../../core/features/set-aside/recovery.ts";
import { challenge } from "../../../../core/rulebooks/challenge/index.ts";
import { DAY, HOUR, WEEK } from "../../../../core/text/time.ts";
import { Brewery, GP } from "../../rulebooks/forge/brewery.ts";
import { Workshop as OldWorkshop } from "../../rulebooks/oldworld/workshop.ts";
import { Workshop } from "../../rulebooks/opera/workshop.ts";
import { Happened } from "../../support/happened.ts";
import { FUEL_CP, kiln, pottery } from "../../support/kiln.ts";
import { TestLab } from "../../support/lab.ts";

const FIRE = { type: "kiln.fire" };
const plan = (character: string, more: object = {}) => ({ type: "plan.add", character, work: FIRE, ...more });
const waitsFor = (lab: TestLab<any>, character: string) =>
  waitingFor(lab.book, lab.open, lab.open.plans[character]!)?.code;
const lefts = (lab: TestLab<any>, character: string) => lab.open.plans[character]!.entries.map(({ left }) => left);

/** Who started work, and at which hour. */
function starts(lab: TestLab<any>): string[] {
  return lab.standing.flatMap((commit) =>
    new Happened([commit])
      .all("activity.started")
      .map(({ character }) => `${lab.open.characters[character]!.name} ${commit.gameTime / HOUR}`),
  );
}

describe("a plan", () => {
  test("starts at once, runs back to back through one advance, and says once that it has run out", () => {
    const { lab, alice, ann } = pottery();
    const added = lab.send(plan(ann, { times: 3 }), alice);
    expect(added.commits.map(({ by }) => by)).toEqual([alice.seat, null]);
    expect(outlookOf(lab.book, lab.open, ann, lab.now)).toEqual({ doneAt: 3 * HOUR });
    const month = lab.advance(30 * DAY);
    expect(starts(lab)).toEqual(["Ann 0", "Ann 1", "Ann 2"]);
    expect([month.all("plan.ended").length, month.commits.at(-1)!.gameTime]).toEqual([1, 3 * HOUR]);
    expect(lab.advance(DAY).types).toEqual(["clock.advanced"]);
  });

  test("starts when what it waited for is mended, and not back when it was written", () => {
    const { lab, ann } = pottery();
    lab.send(plan(ann, { floorCp: 1000 }));
    lab.send({ type: "clock.run", rate: 3600 });
    lab.wait(5000);
    lab.send({ type: "purse.adjust", character: ann, changeCp: FUEL_CP });
    expect(starts(lab)).toEqual(["Ann 5"]);
  });

  test("takes turns for a slot, and a new plan goes ahead of whoever has it now", () => {
    const { lab, ann, ben } = pottery({ lab: { slots: 1 } });
    lab.send(plan(ann, { times: 4 }));
    lab.send(plan(ben, { times: 2 }));
    expect(waitsFor(lab, ben)).toBe("no-free-slot");
    expect(lab.advance(DAY).all("plan.waiting")).toEqual([]);
    expect(starts(lab)).toEqual(["Ann 0", "Ben 1", "Ann 2", "Ben 3", "Ann 4", "Ann 5"]);
  });

  test.each([
    ["success", [2, 2, 12, 12], 3],
    ["failure", [12, 2, 2], 2],
    ["done", [12, 2, 12], 5],
  ])("until %s stops where it should", (until, Firing, count) => {
    const { lab, ann } = pottery();
    lab.script({ Firing });
    lab.send(plan(ann, { times: 5, until }));
    expect(lab.advance(DAY).all("activity.finished")).toHaveLength(count);
  });

  test("that stops at a result waits for work that is left to itself", () => {
    const lab = new Workshop({ lab: { squares: 50 } });
    lab.send(
      plan(lab.ann, { work: { type: "opera.experiment", substance: "salt", units: 1 }, times: 3, until: "success" }),
    );
    lab.advance(WEEK);
    expect(waitsFor(lab, lab.ann)).toBe("result-awaited");
    expect(lab.advance(WEEK).all("activity.started")).toEqual([]);
    expect(lefts(lab, lab.ann)).toEqual([]);
  });

  test("keeps the purse at its floor though debt is allowed, tells of that once, and goes into debt if told to", () => {
    const { lab, ann } = pottery();
    const entry = lab.create(plan(ann, { times: 20, floorCp: 750 }));
    expect(outlookOf(lab.book, lab.open, ann, lab.now)).toEqual({ doneAt: 2 * HOUR, runsShort: "money" });
    const stuck = lab.during(() => [lab.advance(DAY), lab.advance(DAY)]);
    expect(lab.sentences({ commits: stuck.commits }).filter((text) => text.includes("plan"))).toEqual([
      "Ann's plan is stuck. It costs 1 gp, and Ann has 8 gp. The plan keeps 7 gp 5 sp in the purse.",
    ]);
    lab.send({ type: "plan.edit", entry, floorCp: -200 });
    lab.advance(DAY);
    expect([lab.open.characters[ann]!.purseCp, lefts(lab, ann), waitsFor(lab, ann)]).toEqual([
      -200,
      [8],
      "purse-floor",
    ]);
  });

  test("chains by name, and an entry that can't start yet is taken and waits", () => {
    const lab = new Brewery();
    const base = lab.recipe({ name: "Base" });
    const tonic = lab.recipe({ name: "Tonic", ingredients: [{ name: "base", units: 2 }] });
    const brew = (recipe: string, times: number) => plan(lab.ann, { work: { type: "forge.brew", recipe }, times });
    const second = lab.create(brew(tonic, 1));
    expect(waitsFor(lab, lab.ann)).toBe("missing-ingredient");
    lab.send({ type: "plan.move", entry: lab.create(brew(base, 2)), before: second });
    lab.advance(DAY);
    expect(lab.stock).toEqual(["1 Tonic"]);
  });

  test("whose recipe, lot or helper has gone waits, and says which", () => {
    const brewery = new Brewery();
    const recipe = brewery.recipe();
    brewery.send(plan(brewery.ann, { work: { type: "forge.brew", recipe }, times: 2 }));
    brewery.send({ type: "recipe.strike", recipe });
    expect(brewery.advance(DAY).one("plan.waiting").code).toBe("unknown-recipe");

    const { lab, ann } = pottery();
    const lot = lab.create({ type: "lot.add", character: ann, name: "Clay" });
    lab.send(plan(ann, { work: { ...FIRE, lot }, times: 2 }));
    expect(lab.advance(DAY).one("plan.waiting")).toMatchObject({
      code: "unknown-lot",
      reason: expect.stringContaining("on Clay"),
    });

    const shop = new Workshop();
    shop.do("experiment");
    shop.send(
      plan(shop.ann, { work: { type: "opera.experiment", substance: "salt", units: 1, collaborator: shop.ben } }),
    );
    shop.send({ type: "character.retire", character: shop.ben });
    expect(shop.advance(4 * WEEK).one("plan.waiting").reason).toBe("That helper is not in this lab.");
  });

  test("goes with its character to a new seat", () => {
    const { lab, alice, bob, ann } = pottery();
    const entry = lab.create(plan(ann, { times: 3 }), alice);
    lab.send({ type: "character.move", character: ann, seat: bob.seat });
    expect(lab.refusal({ type: "plan.remove", entry }, alice).code).toBe("not-your-character");
    lab.send({ type: "plan.edit", entry, times: 1 }, bob);
    lab.advance(DAY);
    expect(starts(lab)).toEqual(["Ann 0", "Ann 1"]);
  });

  test("can be written again at the same moment, with a new commit for its start", () => {
    const { lab, ann } = pottery();
    for (const _ of [1, 2])
      lab.send({ type: "activity.interrupt", activity: lab.send(plan(ann)).one("activity.started").activity });
    expect(new Set(lab.log.map(({ id }) => id)).size).toBe(lab.log.length);
  });

  test("is undone with the advance, and an undo into the advance plays the rest again", () => {
    const { lab, ann } = pottery();
    lab.send(plan(ann, { times: 4 }));
    const [before, kept] = [structuredClone(lab.open.plans), lab.head];
    const firstResult = lab.advance(DAY).commits[1]!;
    lab.seat("Latecomer");
    lab.send({ type: "rewind", to: firstResult.id });
    expect(starts(lab)).toEqual(["Ann 0", "Ann 1", "Ann 2", "Ann 3"]);
    lab.send({ type: "rewind", to: kept });
    expect([starts(lab), lab.open.plans, lab.now]).toEqual([["Ann 0"], before, 0]);
  });

  test("stops for real dice, unless the entry leaves them to the server", () => {
    const { lab, alice, ann, ben } = pottery({ settings: { dice: "table-all" } });
    lab.send(plan(ben, { times: 2, serverDice: true }));
    expect(lab.advance(DAY).all("activity.finished")).toHaveLength(2);
    const entry = lab.create(plan(ann), alice);
    expect(lab.requests).toHaveLength(1);
    expect(lab.refusal({ type: "plan.remove", entry }, alice).code).toBe("roll-awaited");
    expect(lab.rollAll().types).toContain("activity.started");
  });

  test("whose rules throw is set aside once, and the lab goes on", () => {
    const broken = { ...kiln, commands: [{ ...kiln.commands[0]!, outlay: undefined }] };
    const { lab, ann } = pottery();
    lab.send(plan(ann, { times: 2 }));
    Object.assign(lab, {
      original: broken,
      fire: (timer: any) => (timer.kind === "plan" ? afterTimerFault(lab, timer) : playTimer(lab, timer)),
    });
    const later = lab.during(() => [lab.advance(DAY), lab.advance(DAY), lab.advance(DAY)]);
    const { timer } = later.atTable.one("timer.setAside");
    expect(lab.send({ type: "timer.end", timer }).types).toContain("plan.removed");
  });
});

describe("an entry is refused by name", () => {
  test("that isn't work, is another's, or is ill-formed", () => {
    const { lab, alice, ann, ben } = pottery();
    const theirs = lab.create({ type: "lot.add", character: ben, name: "Clay" });
    const why = (more: object) => {
      const { code, field } = lab.refusal(plan(ann, more), alice);
      return field ?? code;
    };
    expect([
      why({ work: { type: "dice.roll", notation: "1d6" } }),
      why({ work: { type: "clock.advance", seconds: 1 } }),
      why({ work: plan(ann) }),
      why({ work: { type: "kiln.melt" } }),
      why({ work: { ...FIRE, seconds: 0 } }),
      why({ work: { ...FIRE, character: ben } }),
      why({ work: { ...FIRE, lot: theirs } }),
      why({ character: ben }),
      why({ times: 201 }),
    ]).toEqual([
      ...Array(3).fill("not-work"),
      "work.type",
      "work.seconds",
      ...Array(3).fill("not-your-character"),
      "times",
    ]);
  });

  test("that needs choices, or repeats inside itself", () => {
    const lab = new TestLab(challenge);
    const character = lab.create({ type: "character.add", name: "Ann", sheet: { alchemy: 5 } });
    expect(lab.refusal(plan(character, { work: { type: "challenge.begin" } })).code).toBe("needs-choices");
    const shop = new OldWorkshop();
    const work = { type: "oldworld.craft", recipe: shop.recipe(), within: WEEK };
    expect(shop.refusal(plan(shop.ann, { work })).field).toBe("work.within");
  });

  test("past 20 entries a character, or 2,000 starts a lab", () => {
    const { lab, ann, ben } = pottery();
    lab.send({ type: "party.away", away: true });
    const entries = Array.from({ length: 20 }, () => lab.create(plan(ann, { times: 100 })));
    expect(lab.refusal(plan(ann)).code).toBe("too-many-entries");
    expect(lab.refusal(plan(ben)).code).toBe("too-many-starts");
    expect(lab.refusal({ type: "plan.edit", entry: entries[0], times: 101 }).code).toBe("too-many-starts");
    lab.send({ type: "plan.edit", entry: entries[0], times: 99 });
    lab.send(plan(ben));
  });
});

describe("a plan's forecast", () => {
  test("counts the stores that earlier entries use up, and warns of a purse that runs out", () => {
    const lab = new Brewery();
    const work = { type: "forge.brew", recipe: lab.recipe() };
    lab.do("gather", { name: "Moss", units: 9 });
    lab.send(plan(lab.ann, { work, times: 2 }));
    // One lot of moss is left for it, and wax is always bought.
    expect(lab.forecast(plan(lab.ann, { work, times: 3 })).means).toMatchObject({ costCp: 27 * GP, seconds: 6 * HOUR });
    expect(lab.forecast(plan(lab.ann, { work, times: 3, floorCp: 970 * GP })).warnings).toEqual([
      "Ann's purse pays for 2 of the 3, and then the plan waits for money.",
    ]);
  });

  test("gives the chance of at least one disaster, which a stop at the first failure lessens", () => {
    const lab = new Brewery({ settings: { mishapChart: true } });
    const work = { type: "forge.brew", recipe: lab.recipe({ level: "novice" }) };
    const { success: p, explosion: d } = lab.forecast({ ...work, character: lab.ann }).chances as any;
    const disaster = (until: string) => lab.forecast(plan(lab.ann, { work, times: 3, until })).chances.disaster;
    expect(d).toBeGreaterThan(0);
    expect(disaster("done")).toBeCloseTo(1 - (1 - d) ** 3, 10);
    expect(disaster("failure")).toBeCloseTo(d * (1 + p + p * p), 10);
    expect(disaster("success")).toBeCloseTo(d * (1 + (1 - p - d) + (1 - p - d) ** 2), 10);
  });

  test("has no time where that is secret, and counts a teacher's fee once", () => {
    const shop = new Workshop();
    const work = { type: "opera.experiment", substance: "salt", units: 1 };
    expect(Object.keys(shop.forecast(plan(shop.ann, { work, times: 2 })).means)).toEqual(["successes", "costCp"]);
    const old = new OldWorkshop();
    const recipe = old.recipe({ rarity: "rare" });
    old.do("giveSource", { recipe, source: "teacher", feeCp: 500 });
    expect(old.forecast(plan(old.ann, { work: { type: "oldworld.lesson", recipe }, times: 3 })).means.costCp).toBe(500);
  });
});

test("the outlook names an entry that couldn't start as things stand", () => {
  const lab = new OldWorkshop();
  const [known, unknown] = [lab.recipe(), lab.recipe({ name: "Panacea", rarity: "rare" })];
  for (const recipe of [known, unknown])
    lab.send({ type: "plan.add", character: lab.ann, work: { type: "oldworld.craft", recipe } });
  expect(outlookOf(lab.book, lab.open, lab.ann, lab.now)).toEqual({ doneAt: DAY, doubtful: "Craft Panacea" });
});

test("a run of experiments says that it may fill the bench, unless it waits for each result", () => {
  const lab = new Workshop({ lab: { squares: 30 } });
  const work = { type: "opera.experiment", substance: "salt", units: 1 };
  const warnings = (until: string) =>
    lab
      .forecast({
        type: "plan.add",
        character: lab.ann,
        work,
        times: 3,
        until,
      })
      .warnings.join();
  expect(warnings("done")).toContain("may fill the bench");
  expect(warnings("success")).not.toContain("may fill the bench");
});

test("a full bench doesn't hide that a plan is short of money", () => {
  const lab = new Workshop({ lab: { squares: 10 } });
  const work = { type: "opera.experiment", substance: "salt", units: 1 };
  lab.send({ ...work, character: lab.ben });
  lab.send({ type: "plan.add", character: lab.ann, work, floorCp: 1e9 });
  expect(waitsFor(lab, lab.ann)).toBe("no-free-slot");
  expect(obstacleToPlan(lab.book, lab.open, lab.open.plans[lab.ann]!)?.code).toBe("purse-floor");
});

test("a forecast says when the plan's earlier work will have used an ingredient up", () => {
  const lab = new OldWorkshop();
  const recipe = lab.recipe({ special: [{ name: "Reed" }] });
  const craft = { type: "plan.add", character: lab.ann, work: { type: "oldworld.craft", recipe } };
  lab.send({ type: "lot.add", character: lab.ann, name: "Reed", units: 2 });
  lab.send({ ...craft, times: 2 });
  expect(lab.forecast(craft).warnings).toEqual([expect.stringContaining("earlier work uses up the Reed")]);
});
