import { addCharacter } from "../../../core/features/characters/characters.ts";
import { advanceClock, runClock } from "../../../core/features/clock/clock.ts";
import { analyse } from "../../../core/rulebooks/oldworld/analysis.ts";
import { craft } from "../../../core/rulebooks/oldworld/craft.ts";
import { identify } from "../../../core/rulebooks/oldworld/identify.ts";
import { giveSample } from "../../../core/rulebooks/oldworld/samples.ts";
import { deformulate } from "../../../core/rulebooks/oldworld/study.ts";
import { GP } from "../../../core/text/money.ts";
import { DAY, HOUR, MINUTE } from "../../../core/text/time.ts";
import type { DemoLab } from "../../client/rulebook-pages.ts";

export async function play({ send, recipe }: DemoLab): Promise<void> {
  const master = await send(
    addCharacter.build({
      name: "The Doctor",
      purseCp: 5000 * GP,
      sheet: { ranks: 10, bonus: 17, wis: 1, master: true },
    }),
  );
  const journeyman = await send(
    addCharacter.build({ name: "The Barber", purseCp: 500 * GP, sheet: { ranks: 4, bonus: 8 } }),
  );
  const [sleep, remedy, balm] = [recipe("Miller's sleep"), recipe("Second wind"), recipe("Barber's balm")];
  const lot = await send(
    giveSample.build({ character: master, recipe: sleep, label: "A cloudy vial from the mill", doses: 3 }),
  );
  await send(giveSample.build({ character: journeyman, recipe: remedy, label: "Something red, in a horn flask" }));
  await send(identify.build({ character: master, lot }));
  await send(advanceClock.build({ seconds: HOUR }));
  const study = await send(deformulate.build({ character: master, lot }));
  await send(analyse.build({ character: master, study, lot, subject: "suitable" }));
  await send(craft.build({ character: journeyman, recipe: balm, quantity: 4 }));
  await send(runClock.build({ rate: DAY / MINUTE }));
}
