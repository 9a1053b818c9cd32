import { formatRange, type RollTable } from "../../../core/dice/table.ts";
import { diceInWords } from "../../../core/dice/words.ts";
import { timeDice } from "../../../core/rulebooks/challenge/checks.ts";
import { describeChanges } from "../../../core/rulebooks/challenge/crucible.ts";
import { cardText } from "../../../core/rulebooks/challenge/mishap.ts";
import * as T from "../../../core/rulebooks/challenge/tables.ts";
import type { ChallengeOpen } from "../../../core/rulebooks/challenge/types.ts";
import { inGold } from "../../../core/text/money.ts";
import { counted } from "../../../core/text/words.ts";
import type { Block, Chapter } from "../../client/rulebook-pages.ts";
import { grids, house, ruling, setting } from "../../screens/rules/chapter.ts";

function cardsOf({ rows }: RollTable<T.Card>, { settings }: ChallengeOpen): Block {
  function words(card: T.Card): string {
    const text = cardText(card, settings.mishapChart);
    return card.changes ? `${text} ${describeChanges(card.changes)}.` : text;
  }
  return grids({
    head: ["Total", "Card", "What it does"],
    rows: rows.map((row) => [formatRange(row), row[2].title, words(row[2])]),
  });
}

function qualities({ settings }: ChallengeOpen): Chapter {
  return {
    title: "The five qualities",
    blocks: [
      "Intensity sets which items can be made, and Quantity how many. Volatility worsens Fate, and must be rolled away at the end. Each point of Cost adds a tenth of the items' price to the bill. Time runs out.",
      house(
        `The original gives no starting Time. Here it is ${settings.time}, and the referee can set it for one challenge. A player may choose less. The other qualities start at 0 and never go below it.`,
      ),
      setting(
        `A point of Time is ${counted(settings.hoursPerUnit, "hour")}, and a day has ${T.WORKING_HOURS} hours of work.`,
      ),
      ruling(
        "A challenge is played at once, choice by choice. Its products arrive, and the alchemist is free, when the Time spent has passed on the game clock.",
      ),
    ],
  };
}

function actions({ settings }: ChallengeOpen): Chapter {
  const rows = (["nigredo", "albedo", "citrinitas"] as const).map((action) => {
    const { name, dc, point = {}, base, failure } = T.ACTIONS[action];
    const gives = `${describeChanges(point)} a point${base ? `; ${describeChanges(base)} in any case` : ""}`;
    return [`${name}, DC ${dc}`, gives, failure ? describeChanges(failure) : "A slip", diceInWords(timeDice(action))];
  });
  return {
    title: "Actions",
    blocks: [
      `Each is an Alchemy check, which is an Intelligence check. Reaching the DC gives a point, and each ${T.POINT_EVERY} over it another.`,
      grids({ head: ["Action", "Gives", "On a failure", "Time"], rows }),
      ruling("An action is its check, its choice, the Time roll, then Fate."),
      setting(
        `An action that needs more Time than is left ${settings.overrun === "void" ? "comes to nothing: the qualities go back, and Fate isn't rolled" : "is finished anyway"}.`,
      ),
      `After a successful Nigredo its points can be doubled, once, for ${describeChanges(T.DOUBLING)}.`,
      ruling(
        `The first Nigredo begun with Intensity above 0 has disadvantage. Later ones have disadvantage that Inspiration can't cancel. Discarding the Intensity before the roll (${describeChanges(T.DISCARDING)}) starts that count again.`,
      ),
      ruling(
        `A slip is one of these, chosen by the player from those that apply in full: ${describeChanges(T.SLIPS)}.`,
      ),
    ],
  };
}

const END_STEP: Chapter = {
  title: "Rubedo, the end step",
  blocks: [
    ruling(
      `Rubedo may come early, and is all that is left at Time 0. It takes ${diceInWords(timeDice("rubedo"))} Time even if none is left, and it rolls no Fate.`,
    ),
    `First the end-step modifiers apply. Then either a check at DC ${T.ACTIONS.rubedo.dc} improves one quality by 1, or a Research check, with Volatility added, earns a point for the current project.`,
    "Then each point of Quantity can make an item whose Intensity has been reached. The bill is paid, and Volatility is rolled down to 0. If nothing is made, the bill is 1 gp for each point of Cost.",
    grids({
      head: ["Needs no formula", "Price", "Intensity"],
      rows: T.BASIC_ITEMS.map(({ name, priceCp, intensity }) => [name, inGold(priceCp), intensity]),
    }),
    ruling(
      "The referee's own items need their formula, and the referee defines the end-step modifiers. Making nothing is always allowed, even where its bill means a debt that the lab would refuse.",
    ),
    house(
      "A rare material is chosen as the challenge begins, and is used up by it. The referee sets research projects, and a finished one gives a formula or whatever the referee decides.",
    ),
    ruling(
      "Giving up ends the action in hand and forces Rubedo, with the safest choices and nothing made. The Time spent must still pass.",
    ),
    house(
      "If the referee names a challenge for their own roll on the mishap chart, it ends at once. There is no Rubedo, nothing more to pay or roll, and no product.",
    ),
  ],
};

const fate = (open: ChallengeOpen): Chapter => ({
  title: "Fate",
  blocks: [
    `After each action but Rubedo: ${diceInWords(T.FATE.dice)}, plus Volatility as it then stands, and any d6 that earlier luck adds or takes off.`,
    cardsOf(T.FATE, open),
    ruling(
      "A d6 from earlier luck counts for one roll. A second 13 or 15 does nothing. The referee can raise a repair bill. A change to a quality applies whether or not the save is passed, and a passed save means no harm.",
    ),
    ruling(
      "Conditions act on later checks and saves by themselves. Within a challenge they run out by the Time spent. One that the referee ends, or that is cured, stops acting at once. If an action is still waiting for real dice, a roll that the condition touched is made again.",
    ),
    house("Half of “fire and acid” damage is acid, so resisting acid saves a quarter of it."),
    ruling(
      "For the neighbours, the player names the skill and its bonus. A wrecked laboratory lets the challenge end, and blocks the next until it is paid for.",
    ),
    house("If no Time is left to lose, the neighbours ask for no check."),
    house(
      "A dud or a powerful component is one of the rare materials in this work, and never one that was kept back. A powerful component's benefits double, or it takes off 1 Volatility if it had none, and the referee may add to that.",
    ),
    house(
      "The formula that Fate ruins is one that the alchemist knows from the book, or one among the end-step modifiers. A modifier that served everyone is lost to everyone.",
    ),
  ],
});

const volatility = (open: ChallengeOpen): Chapter => ({
  title: "Volatility",
  blocks: [
    `At the end, until it is 0: ${diceInWords(T.VOLATILITY.dice)} plus Volatility as it stands at each roll.`,
    cardsOf(T.VOLATILITY, open),
    ruling(
      "A malfunction, usually a minor one, is secretly marked on one new item of the highest Intensity, then price. Big Boom destroys one item, picked from the new batch and the alchemist's stores, gifts included.",
    ),
    house(
      "A further malfunction marks another of them, and moves on to the next best item once all of the best are marked.",
    ),
    house(
      "The player records a treatment for a Coughing Fit, by magic or by a Medicine check. Athanor sets no limit on tries, and leaves that to the referee.",
    ),
    house("Whatever is kept in the stores counts as alchemical, so ordinary gear is safer on the paper sheet."),
  ],
});

const MISHAPS: Chapter = {
  title: "Explosions and the mishap chart",
  blocks: [
    setting(
      "This lab uses the mishap chart. A failed save against a Minor, Destructive or Dangerous Explosion rolls it, in place of that card's own harm.",
    ),
    ruling(
      "Every row of the chart ruins the challenge. There is no product, though research points and formulas that it earned are kept.",
    ),
    house(
      "Work that is ruined by Fate goes straight to Rubedo, and pays as if nothing were made. If it is ruined while Volatility is rolled down, the bill stays paid. Either way, Volatility is still rolled down to 0.",
    ),
    house(
      "Big Boom has no save, and never rolls the chart. An aludel keeps a mixture from getting loose, but doesn't save the work. The laboratory shuts at once, and its weeks of repairs are counted from the hour of work at which the explosion came.",
    ),
  ],
};

export function chaptersFor(open: ChallengeOpen): Chapter[] {
  const mishaps = open.settings.mishapChart ? [MISHAPS] : [];
  return [qualities(open), actions(open), END_STEP, fate(open), volatility(open), ...mishaps];
}
