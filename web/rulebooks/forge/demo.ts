import { addCharacter } from "../../../core/features/characters/characters.ts";
import { advanceClock, runClock } from "../../../core/features/clock/clock.ts";
import { announce } from "../../../core/features/inbox/inbox.ts";
import { brew } from "../../../core/rulebooks/forge/brew.ts";
import { grantHandful } from "../../../core/rulebooks/forge/learning.ts";
import type { Forge } from "../../../core/rulebooks/forge/types.ts";
import { GP } from "../../../core/text/money.ts";
import { DAY } from "../../../core/text/time.ts";
import { DEMO_RATE, type Demo, type DemoLab, pageNamed, SUMMER_MORNING, stock } from "../../client/demo.ts";

async function play(lab: DemoLab<Forge>): Promise<void> {
  const { referee, visitor } = lab;
  const open = await lab.read();
  const page = (name: string): string => pageNamed(open, name);
  const purseCp = 400 * GP;
  const sheet = { slots: 8, intellect: 8, insight: 8 };
  const maerwen = await visitor(addCharacter.build({ name: "Maerwen", purseCp, sheet }));
  const brannoch = await referee(addCharacter.build({ name: "Brannoch", purseCp, sheet: { ...sheet, intellect: 11 } }));
  const issibet = await referee(addCharacter.build({ name: "Issibet", purseCp, sheet: { ...sheet, slots: 6 } }));
  const [drops, grease, lockrot] = [page("Owl's-eye drops"), page("Salamander grease"), page("Lockrot")];
  const simples = ["Stitchwort salve", "Watchman's tea", "Glowworm ink"].map(page);
  await referee(advanceClock.build({ seconds: SUMMER_MORNING }));
  await referee(grantHandful.build({ character: maerwen, recipes: [...simples, drops] }));
  await referee(grantHandful.build({ character: brannoch, recipes: [grease] }));
  await referee(grantHandful.build({ character: issibet, recipes: [lockrot] }));
  await stock(lab, maerwen, { Stitchwort: 4, Beeswax: 2, "Bitter bark": 3 });
  await stock(lab, brannoch, { Toadstone: 1, "Seed pearl": 2, Chalk: 5, Embercap: 3 });
  await visitor(brew.build({ character: maerwen, recipe: drops }));
  await referee(brew.build({ character: brannoch, recipe: grease }));
  await referee(advanceClock.build({ seconds: 3 * DAY }));
  await referee(brew.build({ character: issibet, recipe: lockrot }));
  await referee(announce.build({ text: "The night watch will pay well for anything that keeps them awake." }));
  await referee(advanceClock.build({ seconds: DAY }));
  await referee(runClock.build({ rate: DEMO_RATE }));
}

export const demo: Demo<Forge> = { name: "The Pelican", lab: { equipment: "basic" }, play };
