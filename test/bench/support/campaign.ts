import { opera } from "../../../core/rulebooks/opera/index.ts";
import { SUBSTANCES } from "../../../core/rulebooks/opera/model/substances.ts";
import { jsonlWriter } from "../../../core/stored/export-format.ts";
import { TestLab } from "../../core/support/lab.ts";

const PAGE = 1000;
const FOUNDED = Date.UTC(2026, 0, 1);

/** A long `opera` campaign, played through the real engine: three alchemists experiment, sell up and roll dice. */
export function* campaign(commits: number): Generator<string> {
  const lab = new TestLab(opera, {
    lab: { valueCp: 1_000_000 },
    settings: { gentleDisasters: true, longestUnit: "week" },
  });
  const crew = ["The Magister", "The Apothecary", "The Friar"].map((name) => {
    const player = lab.seat(`${name}'s player`);
    return {
      player,
      character: lab.create({ type: "character.add", name, sheet: { skill: 3 }, purseCp: 1e8 }, player),
    };
  });
  // The test lab's wall clock stands in the future, which an import refuses.
  const at = new Date(FOUNDED).toISOString();
  const writer = jsonlWriter({ rulebook: opera.id, name: lab.open.name, audience: "referee", exportedAt: at, commits });
  yield writer.start();
  for (let written = 0, round = 0; written < commits; round++) {
    for (const { player, character } of crew) {
      lab.attempt(
        { type: "opera.experiment", character, substance: SUBSTANCES[1 + (round % 20)]!.name, units: 10 },
        player,
      );
      lab.send({ type: "dice.roll", notation: "2d6+1" }, player);
    }
    lab.advance(15 * 7 * 86_400);
    for (const lot of Object.keys(lab.open.lots).slice(20)) lab.send({ type: "lot.sell", lot });
    for (const { id: opus, character } of Object.values(lab.open.rules.opera).slice(12))
      lab.send({ type: "opera.burn", character, opus });
    for (const decision of Object.keys(lab.secret.decisions).slice(3)) lab.send({ type: "decision.dismiss", decision });
    if (lab.open.lab.valueCp < 500_000)
      lab.send({ type: "opera.invest", character: crew[0]!.character, valueCp: 500_000 });
    if (lab.log.length < Math.min(PAGE, commits - written)) continue;
    const page = lab.log.splice(0).slice(0, commits - written);
    lab.fired.length = 0;
    written += page.length;
    yield writer.page(
      page.map((commit) => ({ ...commit, at })),
      () => false,
    );
  }
  yield writer.end();
}
