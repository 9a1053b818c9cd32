import { describe, expect, test } from "vitest";
import { operaSeen } from "../../../../core/rulebooks/opera/seen.ts";
import { WEEK } from "../../../../core/text/time.ts";
import { outcomeOf, Workshop } from "./workshop.ts";

const RADIANT = { result: 17, radiation: 3 };

describe("an opus handed out", () => {
  test("is rolled in secret, and the table learns only its name", () => {
    const lab = new Workshop();
    lab.script({ Result: 17 });
    const handed = lab.send(lab.command("handOut", { name: "The Green Lion" }));
    expect(handed.all("roll").map(({ notation }) => notation)).toEqual(["2d4", "2d4", "1d20", "1d10", "1d4"]);
    expect(handed.atTable.types).toEqual(["opera.obtained"]);
    expect(lab.opera).toMatchObject([{ id: handed.created, name: "The Green Lion", procedure: null }]);
  });

  test("keeps what the referee wrote, and rolls the rest", () => {
    const lab = new Workshop();
    lab.script({ "Magnetism: intensity": 20 });
    const handed = lab.send(lab.command("handOut", { rating: 6, unitRoll: 7, dice: { result: 15, magnetRange: 2 } }));
    expect(handed.rolls).toEqual(["Duration: number 2d4", "Magnetism: intensity 3d10"]);
    expect(lab.secret.rules.unfamiliar[handed.created!]).toMatchObject({
      rating: 6,
      duration: { number: 6, unit: "month" },
      results: [{ result: 15, magnetRange: 2, magnetIntensity: 20 }],
    });
  });

  test.each([
    ["dice.colour", { dice: { result: 17, colour: 1 } }],
    ["dice.colour", { dice: { result: 5, appearance: 2, colour: 14 } }],
    ["dice.result", { dice: { result: 21 } }],
    ["unitRoll", { unitRoll: 1 }],
    ["rating", { rating: 7 }],
  ])("can't have a %s that the rules couldn't give", (field, written) => {
    const lab = new Workshop();
    expect(lab.refusal(lab.command("handOut", written))).toMatchObject({ ground: "malformed", field });
  });

  test("can't be used until it is deciphered", () => {
    const lab = new Workshop();
    const opus = lab.do("handOut");
    const refusals = [
      lab.whyNot("execute", { opus }),
      lab.whyNot("perfect", { opus }),
      lab.whyNot("modify", { opus, parameter: "duration" }),
    ];
    expect(refusals).toEqual(Array(3).fill("opus-unfamiliar"));
  });
});

describe("decipher", () => {
  test("takes a week and no check, makes nothing, and leaves the opus usable at its rating", () => {
    const lab = new Workshop({ ann: { skill: 0 } });
    const opus = lab.do("handOut", { rating: 5, dice: RADIANT });
    const ended = lab.work("decipher", { opus });
    expect(ended.rolls).toEqual(["Disaster check (13 or over) 1d20", "Laboratory loss 1d20x100"]);
    expect([outcomeOf(ended), lab.now, lab.lots, lab.secret.rules.unfamiliar]).toEqual(["success", WEEK, [], {}]);
    expect(lab.opera).toMatchObject([{ procedure: { rating: 5, results: [RADIANT] } }]);
    expect(lab.target("execute", { opus })).toBe(-10 + 9 + 5);
    expect(lab.whyNot("decipher", { opus })).toBe("opus-known");
  });

  test("reveals nothing if it is interrupted", () => {
    const lab = new Workshop();
    const stopped = lab.send({ type: "activity.interrupt", activity: lab.do("decipher", { opus: lab.do("handOut") }) });
    expect([stopped.types, lab.opera[0]!.procedure]).toEqual([["activity.finished"], null]);
  });
});

describe("passing an opus", () => {
  test("gives a copy that the other must decipher", () => {
    const lab = new Workshop();
    const copy = { character: lab.ben, opus: lab.do("pass", { opus: lab.learn(RADIANT), to: lab.ben }) };
    expect(lab.whyNot("execute", copy)).toBe("opus-unfamiliar");
    lab.work("decipher", copy);
    expect(lab.opera.map(({ character }) => character)).toEqual([lab.ann, lab.ben]);
    expect(lab.opera[1]!.procedure).toEqual(lab.opera[0]!.procedure);
  });

  test("can part with the original, even unread", () => {
    const lab = new Workshop();
    const opus = lab.do("pass", { opus: lab.do("handOut", { dice: RADIANT }), to: lab.ben, keep: false });
    expect(Object.keys(lab.secret.rules.unfamiliar)).toEqual([opus]);
    lab.work("decipher", { character: lab.ben, opus });
    expect(lab.opera).toMatchObject([{ character: lab.ben, procedure: { results: [RADIANT] } }]);
  });

  test("back to its author, by way of someone who never read it, needs no deciphering", () => {
    const lab = new Workshop();
    const opus = lab.learn(RADIANT);
    const { procedure } = lab.opera[0]!;
    const lent = lab.do("pass", { opus, to: lab.ben, keep: false });
    const back = lab.do("pass", { character: lab.ben, opus: lent, to: lab.ann, keep: false });
    expect([lab.opera, lab.secret.rules.unfamiliar]).toEqual([[expect.objectContaining({ id: back, procedure })], {}]);
    lab.do("pass", { opus: back, to: lab.ben, keep: false });
    expect(lab.opera).toMatchObject([{ character: lab.ben, procedure: null }]);
  });

  test("back to someone who never read it leaves it secret", () => {
    const lab = new Workshop();
    const lent = lab.do("pass", { opus: lab.do("handOut"), to: lab.ben, keep: false });
    const back = lab.send(lab.command("pass", { character: lab.ben, opus: lent, to: lab.ann }));
    expect(back.atTable.one("opera.obtained").procedure).toBeUndefined();
  });

  test("needs someone else to pass it to", () => {
    const lab = new Workshop();
    expect(lab.whyNot("pass", { opus: lab.learn(), to: lab.ann })).toBe("same-character");
  });
});

describe("an unfamiliar opus is no secret", () => {
  const seenIn = (lab: Workshop): string[] => [...operaSeen(lab.log, lab.open)];

  test("if it is a copy of one that the table has read, and the log doesn't call it one", () => {
    const lab = new Workshop();
    const { opus } = lab.work("experiment").one("opera.recorded");
    const passed = lab.send(lab.command("pass", { opus, to: lab.ben }));
    expect(seenIn(lab)).toEqual([passed.created]);
    expect(lab.sentences(passed, "referee")).toEqual(lab.sentences(passed, "table"));
  });

  test("once any copy of it is deciphered, unlike another with the same dice", () => {
    const lab = new Workshop();
    const opus = lab.do("handOut", { dice: RADIANT });
    lab.do("handOut", { dice: RADIANT });
    const lent = lab.do("pass", { opus, to: lab.ben });
    const back = lab.do("pass", { character: lab.ben, opus: lent, to: lab.ann });
    expect(seenIn(lab)).toEqual([]);
    lab.work("decipher", { opus: back });
    expect(seenIn(lab)).toEqual([opus, lent, back]);
  });

  test("after its deciphering is undone", () => {
    const lab = new Workshop();
    const opus = lab.do("handOut");
    const to = lab.log.at(-1)!.id;
    lab.work("decipher", { opus });
    lab.send({ type: "rewind", to });
    expect([lab.opera[0]!.procedure, seenIn(lab)]).toEqual([null, [opus]]);
  });

  test("if it was handed out before the secrets were published", () => {
    const lab = new Workshop();
    const opus = lab.do("handOut");
    lab.send({ type: "seed.reveal", lane: "secret", publish: true });
    lab.do("handOut");
    expect(seenIn(lab)).toEqual([opus]);
  });
});

test("an opus is its holder's alone", () => {
  const lab = new Workshop();
  const theft = { character: lab.ben, opus: lab.learn() };
  const refusals = [
    lab.whyNot("execute", theft),
    lab.whyNot("burn", theft),
    lab.whyNot("name", { ...theft, name: "Mine" }),
    lab.whyNot("pass", { ...theft, to: lab.ann }),
  ];
  expect(refusals).toEqual(Array(4).fill("unknown-opus"));
});

test("its holder can name it, and the referee can rate it", () => {
  const lab = new Workshop();
  const opus = lab.learn();
  lab.send(lab.command("name", { opus, name: "Ann's Folly" }), lab.alice);
  lab.do("rate", { opus, rating: 6 });
  expect(lab.opera).toMatchObject([{ name: "Ann's Folly", procedure: { rating: 6 } }]);
});

test("a burnt opus's number is not used again", () => {
  const lab = new Workshop();
  const first = lab.work("experiment").one("opera.recorded");
  lab.do("burn", { opus: first.opus });
  expect(lab.work("experiment").one("opera.recorded").name).not.toBe(first.name);
});
