import { formatSpan, SECONDS_IN } from "../../../core/text/time.ts";
import type { Chapter } from "../../client/rulebook-pages.ts";
import { house, ruling, setting } from "./chapter.ts";

const { round, turn, week, month, year, day } = SECONDS_IN;

export const IN_EVERY_LAB: Chapter = {
  title: "In every laboratory",
  blocks: [
    ruling(
      `A round is ${round} seconds and a turn ${formatSpan(turn)}. A week has ${week / day} days, a month ${month / day} and a year ${year / day}. A day of work takes a calendar day.`,
    ),
    ruling("A gold piece is 10 silver or 100 copper. A cost is rounded up once, on its total."),
    ruling("Materials that aren't in the stores are bought as the work starts."),
    setting(
      "The real purse is on your paper sheet, so the one here may go into debt, and you are warned before it does. The referee can forbid debt.",
    ),
    ruling("You may use, give, sell or discard your own goods, and adjust your own purse. All of it goes in the log."),
    ruling("Damage and its saves are rolled and reported, but hit points aren't tracked. Half rounds down."),
    ruling(
      "A timed condition ends on the game clock. If it comes again, the later end holds. One that the referee ends stops acting at once, even in the middle of work.",
    ),
    house("A temporary condition always ends. Where the original doesn't say when, it lasts a day."),
    ruling(
      "A character does one piece of supervised work at a time. To draw in another player's character, that player must first tick “Will help others” on their sheet.",
    ),
    ruling(
      "Work keeps the settings and bonuses that it began with, so the odds that you were shown stay true. Anything that is refused costs nothing.",
    ),
    setting(
      "The server rolls, or the table rolls real dice and types them in. Game time holds while work that has fallen due waits for its roll.",
    ),
    ruling("A d100 runs from 1 to 100, and a typed 00 is 100. A typed 0 on a d10 is 10."),
    ruling(
      "What the rules leave to the referee goes to their inbox with a suggested answer, and play goes on meanwhile.",
    ),
    ruling(
      "An undo puts the clock back to where it stood just before the first undone entry that the table could see. An advance of the clock that is kept still reaches its target.",
    ),
    ruling("Once the table has seen something, it is never secret again, even if it is hidden or undone."),
  ],
};
