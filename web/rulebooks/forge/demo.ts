import { addCharacter } from "../../../core/features/characters/characters.ts";
import { advanceClock, runClock } from "../../../core/features/clock/clock.ts";
import { brew } from "../../../core/rulebooks/forge/brew.ts";
import { gather } from "../../../core/rulebooks/forge/laboratory.ts";
import { grantHandful } from "../../../core/rulebooks/forge/learning.ts";
import { GP } from "../../../core/text/money.ts";
import { DAY, HOUR, MINUTE } from "../../../core/text/time.ts";
import type { DemoLab } from "../../client/rulebook-pages.ts";

export async function play({ send, recipe }: DemoLab): Promise<void> {
  const purseCp = 400 * GP;
  const herbalist = await send(
    addCharacter.build({ name: "The Herbalist", purseCp, sheet: { slots: 7, intellect: 7, insight: 7 } }),
  );
  const adept = await send(
    addCharacter.build({ name: "The Adept", purseCp, sheet: { slots: 9, intellect: 9.5, insight: 8.5 } }),
  );
  const [salve, tea] = [recipe("Stitchwort salve"), recipe("Watchman's tea")];
  const [drops, grease] = [recipe("Owl's-eye drops"), recipe("Salamander grease")];
  await send(grantHandful.build({ character: herbalist, recipes: [salve, tea, drops] }));
  await send(grantHandful.build({ character: adept, recipes: [salve, grease] }));
  await send(gather.build({ character: herbalist, name: "Stitchwort", units: 4 }));
  await send(brew.build({ character: herbalist, recipe: salve }));
  await send(brew.build({ character: adept, recipe: grease }));
  await send(advanceClock.build({ seconds: 2 * DAY + 9 * HOUR }));
  await send(runClock.build({ rate: DAY / MINUTE }));
}
