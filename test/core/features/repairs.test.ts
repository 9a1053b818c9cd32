import { expect, test } from "vitest";
import { DAY } from "../../../core/text/time.ts";
import { pottery } from "../support/kiln.ts";
import type { Founding } from "../support/lab.ts";

function cracked(terms: object, founding?: Founding) {
  const table = pottery(founding);
  const { lab, ann } = table;
  const repair = lab.create({ type: "repair.add", cause: "A crack", billCp: 300, ...terms });
  const pay = { type: "repair.pay", character: ann, repair };
  const shut = () => {
    const answer = lab.attemptForecast({ type: "kiln.fire", character: ann });
    return "code" in answer && answer.code === "lab-shut";
  };
  return { ...table, repair, pay, shut };
}

test("a lab that is shut until paid for opens when a player pays, and can't be paid for twice", () => {
  const { lab, alice, pay, shut } = cracked({ shutUntilPaid: true });
  lab.advance(100 * DAY);
  expect(shut()).toBe(true);
  expect(lab.send(pay, alice).one("purse.changed")).toMatchObject({ changeCp: -300, kind: "cost" });
  expect([shut(), lab.open.repairs, lab.refusal(pay).code]).toEqual([false, {}, "unknown-repair"]);
});

test("a lab that is shut for a time opens on the second, with the bill still owed", () => {
  const { lab, repair, shut } = cracked({ seconds: DAY });
  lab.advance(DAY - 1);
  expect(shut()).toBe(true);
  expect(lab.advance(1).types).toContain("repair.ended");
  expect([shut(), lab.open.repairs[repair]!.billCp]).toEqual([false, 300]);
});

test("a lab that needs both stays shut after either, and the refusal says what is left", () => {
  const { lab, ann, pay, shut } = cracked({ seconds: DAY, shutUntilPaid: true });
  const fire = { type: "kiln.fire", character: ann };
  const waited = lab.fork();
  waited.advance(DAY);
  expect(waited.refusal(fire).detail).toMatch(/3 gp.*until the bill is paid\.$/);
  lab.send(pay);
  expect(lab.refusal(fire).detail).toMatch(/until Day 2, 00:00\.$/);
  lab.advance(DAY);
  expect([shut(), lab.open.repairs]).toEqual([false, {}]);
});

test("a bare bill shuts nothing, and doesn't hide one that does", () => {
  const { lab, shut } = cracked({});
  expect(shut()).toBe(false);
  lab.send({ type: "repair.add", cause: "A crack", billCp: 1, shutUntilPaid: true });
  expect(shut()).toBe(true);
});

test("work on the bench goes on while the lab is shut", () => {
  const { lab, ann } = pottery();
  const activity = lab.create({ type: "kiln.fire", character: ann });
  lab.send({ type: "repair.add", cause: "A crack", billCp: 1, shutUntilPaid: true });
  expect(lab.finish(activity).one("activity.finished").activity).toBe(activity);
});

test("a bill beyond the purse brings a warning, or a refusal where there may be no debt", () => {
  const lenient = cracked({ billCp: 1001 });
  expect(lenient.lab.forecast(lenient.pay).warnings).toEqual([expect.stringContaining("debt")]);
  const strict = cracked({ billCp: 1001 }, { settings: { debt: "refuse" } });
  expect(strict.lab.refusal(strict.pay).code).toBe("cannot-afford");
});

test("a player is offered the bill for their own character, and can't pay from another's purse", () => {
  const { lab, alice, bob, repair, pay } = cracked({});
  expect(
    lab
      .offers(alice)
      .filter(({ about }) => about === repair)
      .map(({ command }) => command),
  ).toEqual([pay]);
  expect(lab.refusal(pay, bob).code).toBe("not-your-character");
});

test("the referee alone can change the bill, or call the repairs done", () => {
  const { lab, alice, repair, shut } = cracked({ seconds: DAY });
  const edit = { type: "repair.edit", repair, billCp: 50 };
  expect(lab.refusal(edit, alice).code).toBe("referee-only");
  lab.send(edit);
  expect([shut(), lab.open.repairs[repair]!.billCp]).toEqual([true, 50]);
  lab.send({ ...edit, billCp: 0, done: true });
  expect([shut(), lab.open.repairs, lab.refusal(edit).code]).toEqual([false, {}, "unknown-repair"]);
});
