import fc from "fast-check";
import { expect, test } from "vitest";
import { formatMoney } from "../../../core/text/money.ts";
import { percent } from "../../../core/text/odds.ts";
import { formatMoment, formatRoughly, formatSpan, formatWait, SECONDS_IN } from "../../../core/text/time.ts";
import { formatNumber } from "../../../core/text/words.ts";
import { kiln } from "../support/kiln.ts";

const DAY = 86_400;

test("a round is 6 seconds, a turn 10 minutes, a week 7 days, a month 30 and a year 365", () => {
  expect(SECONDS_IN).toMatchObject({ round: 6, turn: 600, day: DAY, week: 7 * DAY, month: 30 * DAY, year: 365 * DAY });
});

test.each([
  [18, "3 rounds"],
  [5400, "1 hour 30 minutes"],
  [8 * DAY, "8 days"],
  [42 * DAY, "6 weeks"],
  [360 * DAY, "12 months"],
  [7 * 365 * DAY, "7 years"],
  [366 * DAY, "1 year 1 day"],
])("%d seconds are %s", (seconds, words) => {
  expect(formatSpan(seconds)).toBe(words);
});

test("a countdown rounds up, so it never says that work is done too soon", () => {
  expect([formatWait(DAY + 6), formatWait(DAY + 60), formatWait(61)]).toEqual(["1 day", "1 day 1 hour", "2 minutes"]);
  expect([formatRoughly(2.5 * DAY), formatRoughly(15.9 * DAY)]).toEqual(["2 days 12 hours", "16 days"]);
});

test("the calendar starts on day 1, and names the year from the second on", () => {
  expect([0, 365 * DAY - 60, 365 * DAY].map((time) => formatMoment(time, null))).toEqual([
    "Day 1, 00:00",
    "Day 365, 23:59",
    "Year 2, day 1, 00:00",
  ]);
});

test.each([
  [0, "0 gp"],
  [105, "1 gp 5 cp"],
  [125_000, "1,250 gp"],
  [-30, "−3 sp"],
])("%d copper is %s", (amountCp, words) => {
  expect(formatMoney(amountCp, kiln.coinage({}))).toBe(words);
});

test("a chance is never rounded to a certainty or an impossibility", () => {
  expect([0, 1e-6, 0.0875, 1 - 1e-6, 1].map(percent)).toEqual(["0%", "under 0.01%", "8.75%", "over 99.99%", "100%"]);
});

test("numbers are written as English writes them, to three places", () => {
  const english = new Intl.NumberFormat("en-US");
  const whole = fc.maxSafeInteger();
  const fractions = fc.tuple(fc.integer(), fc.constantFrom(3, 7, 8, 100, 1000)).map(([over, under]) => over / under);
  fc.assert(
    fc.property(fc.oneof(whole, fractions), (value) => {
      expect(formatNumber(value)).toBe(english.format(value));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
