import { formatSpan, SECONDS_IN } from "../../../core/text/time.ts";
import type { Chapter } from "../../client/rulebook-pages.ts";
import { ruling, setting } from "./chapter.ts";

const { round, turn, week, month, year, day } = SECONDS_IN;

export const IN_EVERY_LAB: Chapter = {
  title: "In every laboratory",
  blocks: [
    ruling(
      `A round is ${round} seconds and a turn ${formatSpan(turn)}. A week has ${week / day} days, a month ${month / day} and a year ${year / day}. A day of work takes a calendar day.`,
    ),
    ruling("A gold piece is 10 silver or 100 copper. A cost is rounded up once, on its total."),
    ruling("Materials that aren't in the stores are bought as the work starts."),
    setting("The real purse is on your paper sheet, so the one here may go into debt. The referee can forbid that."),
    ruling("Damage and its saves are rolled and reported, but hit points aren't tracked. Half rounds down."),
    ruling("A timed condition ends on the game clock. If it comes again, the later end holds."),
    ruling(
      "A character does one piece of supervised work at a time. To draw in another player's character, that player must first tick “Will help others” on their sheet.",
    ),
    ruling("Work keeps the settings and bonuses that it began with, so the odds that you were shown stay true."),
    setting(
      "The server rolls, or the table rolls real dice and types them in. Game time holds while a roll is awaited. A typed 00 on percentile dice is 100.",
    ),
  ],
};
