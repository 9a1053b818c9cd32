import { describe, expect, test } from "vitest";
import { commandDefiner } from "../../../core/engine/command.ts";
import { DAY } from "../../../core/text/time.ts";
import { FUEL_CP, type Kiln, kiln, pottery } from "../support/kiln.ts";
import { TestLab } from "../support/lab.ts";

function firing(dice: string, settings = {}) {
  const table = pottery({ settings: { dice, ...settings }, lab: { slots: 1 } });
  const { lab, alice, ann } = table;
  const clay = lab.create({ type: "lot.add", character: ann, name: "clay", units: 5 });
  return { ...table, clay, asked: lab.send({ type: "kiln.fire", character: ann, lot: clay }, alice) };
}

describe("with real dice for open rolls", () => {
  test("a step stops at its first roll, and nothing has happened yet", () => {
    const { lab, asked, ann, clay } = firing("table");
    expect(asked.one("roll.requested")).toMatchObject({ audience: "table", purpose: "Kindling", notation: "1d100" });
    expect(asked.created).toBeUndefined();
    expect(lab.open).toMatchObject({ characters: { [ann]: { purseCp: 1000 } }, lots: { [clay]: { units: 5 } } });
    expect(lab.open.activities).toEqual({});
  });

  test("the request names the dice alone and the whole roll, and modifiers are applied to the answer", () => {
    const { lab, alice } = firing("table");
    expect(lab.sentences(lab.enter([40], alice)).at(-1)).toBe("Ann is to roll two d4s times 10 plus 1: Heat.");
    expect(lab.requests).toMatchObject([{ notation: "2d4", fullNotation: "2d4x10+1" }]);
    expect(lab.enter([3, 4], alice).one("roll")).toMatchObject({ faces: [3, 4], total: 71, source: "table" });
  });

  test("the request says in words which die is kept", () => {
    const { lab } = firing("table");
    lab.rollAll();
    expect(lab.sentences(lab.advance(DAY)).at(-1)).toBe("Ann is to roll two d6s, keeping the higher: Firing.");
  });

  test("each roll is logged once, and the effects land once, when the step ends", () => {
    const { lab, alice, ann, clay } = firing("table");
    const first = lab.enter(["00"], alice);
    const last = lab.enter([1, 1], alice);
    expect(first.all("roll")).toMatchObject([
      { purpose: "Kindling", total: 100, source: "table" },
      { purpose: "Draught", audience: "referee", source: "server" },
    ]);
    expect(last.rolls).toEqual(["Heat 2d4x10+1"]);
    expect(Object.keys(lab.open.activities)).toEqual([last.created]);
    expect([lab.open.characters[ann]!.purseCp, lab.open.lots[clay]!.units]).toEqual([1000 - FUEL_CP, 4]);
    expect([lab.open.waits, lab.secret.steps, lab.requests]).toEqual([{}, {}, []]);
  });

  test("with no faces, the server makes that roll and no more", () => {
    const { lab, alice } = firing("table");
    const answer = lab.enter(undefined, alice).atTable;
    expect(answer.one("roll")).toMatchObject({ purpose: "Kindling", source: "server" });
    expect(answer.one("roll.requested").purpose).toBe("Heat");
  });

  test("a waiting step holds its character, its slot and its materials", () => {
    const { lab, ann, ben, clay } = firing("table");
    expect(lab.refusal({ type: "kiln.fire", character: ann }).code).toBe("roll-awaited");
    expect(lab.refusal({ type: "character.retire", character: ann }).code).toBe("character-busy");
    expect(lab.refusal({ type: "kiln.fire", character: ben }).code).toBe("no-free-slot");
    expect(lab.refusal({ type: "lot.sell", lot: clay }).code).toBe("roll-awaited");
  });

  test("a command's step doesn't hold the clock, and its work starts when it ends", () => {
    const { lab } = firing("table");
    lab.advance(DAY);
    lab.rollAll();
    expect(Object.values(lab.open.activities)).toMatchObject([{ startedAt: DAY }]);
  });

  test("only the character's seat or the referee answers, and only once", () => {
    const { lab, alice, bob, asked } = firing("table");
    const answer = { type: "roll.enter", request: asked.one("roll.requested").request, faces: [5] };
    expect(lab.refusal(answer, bob).ground).toBe("forbidden");
    lab.send(answer, alice);
    expect(lab.refusal(answer, alice).code).toBe("unknown-request");
  });

  test.each([[[101]], [[1, 2]], [[]]])("the faces %j don't fit a d100, which goes on waiting", (faces) => {
    const { lab, asked } = firing("table");
    const { request } = asked.one("roll.requested");
    expect(lab.refusal({ type: "roll.enter", request, faces })).toMatchObject({ ground: "malformed", field: "faces" });
    expect(lab.requests).toMatchObject([{ request }]);
  });

  test("a step that the rules no longer allow is dropped, with the reason, and frees what it held", () => {
    const { lab, alice, ann, clay } = firing("table", { debt: "refuse" });
    lab.send({ type: "purse.adjust", character: ann, changeCp: -1000 }, alice);
    const dropped = lab.enter([50], alice);
    expect(dropped.types).toEqual(["step.ended"]);
    expect(lab.sentences(dropped)).toEqual([expect.stringContaining("Ann can't afford")]);
    expect([lab.open.waits, lab.secret.steps, lab.requests, lab.open.lots[clay]!.units]).toEqual([{}, {}, [], 5]);
  });

  test("going back to server dice lets a waiting step run to its end", () => {
    const { lab, alice } = firing("table");
    lab.send({ type: "settings.edit", dice: "server" });
    const ended = lab.enter([50], alice);
    expect(ended.all("roll").map(({ source }) => source)).toEqual(["table", "server", "server"]);
    expect(ended.types).toContain("activity.started");
  });

  test("work whose interruption waits for a roll stands still, and ends once", () => {
    const { lab, alice } = firing("table");
    const activity = lab.rollAll().one("activity.started").activity;
    lab.send({ type: "activity.interrupt", activity }, alice);
    expect(lab.refusal({ type: "activity.interrupt", activity }, alice).code).toBe("roll-awaited");
    expect(lab.advance(DAY).types).toEqual(["clock.advanced"]);
    expect(lab.enter([2], alice).one("activity.finished").outcome).toBe("interrupted");
  });
});

describe("with real dice for all rolls", () => {
  test("a secret roll is asked of the referee, and the table sees only that the step waits", () => {
    const { lab, alice } = firing("table-all");
    const answered = lab.enter([50], alice);
    expect(answered.one("roll.requested")).toMatchObject({ audience: "referee", purpose: "Draught" });
    expect(answered.atTable.types).toEqual(["roll"]);
    expect([lab.open.requests, Object.keys(lab.open.waits).length]).toEqual([{}, 1]);
  });

  test("a secret roll's bonus and DC are told to the referee alone", () => {
    const pry = commandDefiner<Kiln>()(
      "kiln.pry",
      {},
      { title: "Pry", resolve: (step) => void step.roll("Prying (DC 35)", "1d20-17", { secret: true }) },
    );
    const lab = new TestLab({ ...kiln, commands: [pry] }, { settings: { dice: "table-all" } });
    const asked = lab.send({ type: pry.type });
    expect(lab.sentences(asked, "referee")).toEqual(["The referee is to roll a d20 minus 17: Prying (DC 35)."]);
    expect(JSON.stringify([asked.atTable.commits, lab.open])).not.toMatch(/1d20|DC 35/);
  });

  test("to a player, a secret request is like one that doesn't exist", () => {
    const { lab, alice } = firing("table-all");
    const { request } = lab.enter([50], alice).one("roll.requested");
    expect(lab.refusal({ type: "roll.enter", request, faces: [9] }, alice)).toEqual(
      lab.refusal({ type: "roll.enter", request: "nothing", faces: [9] }, alice),
    );
  });

  test("the referee's faces stay secret, and the step goes on", () => {
    const { lab, alice } = firing("table-all");
    lab.enter([50], alice);
    const answered = lab.enter([6]);
    expect(answered.one("roll")).toMatchObject({ audience: "referee", total: 6, source: "table" });
    expect(answered.atTable.events).toMatchObject([{ type: "roll.requested", purpose: "Heat" }]);
  });
});

describe("a rule that rolls until it sees a 6", () => {
  const persist = commandDefiner<Kiln>()(
    "kiln.persist",
    {},
    {
      title: "Persist",
      resolve(step) {
        while (step.roll("Again", "1d6") < 6);
      },
    },
  );
  const stubborn = { ...kiln, commands: [persist] };

  test("keeps its answers apart by occurrence", () => {
    const lab = new TestLab(stubborn, { settings: { dice: "table" } });
    lab.send({ type: persist.type });
    expect([2, 3, 6].map((face) => lab.enter([face]).one("roll"))).toMatchObject([
      { occurrence: 0, total: 2 },
      { occurrence: 1, total: 3 },
      { occurrence: 2, total: 6 },
    ]);
    expect(lab.requests).toEqual([]);
  });

  test("is taken over by the server once it passes a hundred rolls by hand", () => {
    const lab = new TestLab(stubborn, { settings: { dice: "table" } });
    lab.send({ type: persist.type });
    for (let roll = 0; roll < 101 && lab.requests.length > 0; roll++) lab.enter([1]);
    expect(lab.open.waits).toEqual({});
  });

  test("runs out of its budget if the 6 never comes", () => {
    const lab = new TestLab(stubborn);
    lab.script({ Again: 1 });
    expect(() => lab.send({ type: persist.type })).toThrow(/budget/);
  });
});
