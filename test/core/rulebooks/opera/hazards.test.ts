import { expect, test } from "vitest";
import { Workshop } from "./workshop.ts";

test("shards deal 1d6 on a failed Breath save, and nothing on a passed one", () => {
  const lab = new Workshop();
  const shatter = {
    type: "opera.shatter",
    lot: lab.product({ Result: 8, Quality: 8 }).id,
    victim: "A thief",
    save: 15,
  };
  lab.script({ "Breath save": [14, 15], "Shard damage": 5 });
  const failed = lab.send(shatter);
  expect(failed.rolls).toEqual(["Breath save: A thief 1d20", "Shard damage 1d6"]);
  expect(failed.one("damage.taken")).toMatchObject({ victim: "A thief", damage: 5 });
  expect(lab.send(shatter).one("damage.taken").damage).toBe(0);
});

test("radiation deals 1 damage for each failed save against Poison", () => {
  const lab = new Workshop();
  const { id: lot, name } = lab.product({ Result: 17 });
  expect(name).toBe("radioactive salt");
  lab.script({ "Poison save": [11, 12, 1, 20] });
  const exposed = lab.send({ type: "opera.irradiate", lot, victim: "A mule", save: 12, times: 4 });
  expect(exposed.one("damage.taken")).toMatchObject({ damage: 2, detail: "radioactive salt, 2 of 4 saves failed" });
});

test("what is merely fragile harms nobody", () => {
  const lab = new Workshop();
  const harm = { lot: lab.product({ Result: 8, Quality: 7 }).id, victim: "A thief", save: 15 };
  expect(lab.refusal({ type: "opera.shatter", ...harm }).code).toBe("harmless");
  expect(lab.refusal({ type: "opera.irradiate", ...harm }).code).toBe("harmless");
});
