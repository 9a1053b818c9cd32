import * as v from "valibot";
import {
  type Draft,
  GREGORIAN_LEAPS,
  listOf,
  number,
  numberOr,
  part,
  read,
  withLeap,
  words,
  yesOrNo,
} from "./draft.ts";

/** Its months and days count from 0. */
const date = v.object({ year: numberOr(0), month: numberOr(0), day: numberOr(0) });
const month = v.object({
  name: words,
  numberOfDays: number,
  numberOfLeapYearDays: v.fallback(v.optional(number), undefined),
  intercalary: yesOrNo,
  intercalaryInclude: yesOrNo,
  startingWeekday: numberOr(0),
});
const moon = v.object({
  name: words,
  cycleLength: numberOr(0),
  cycleDayAdjust: numberOr(0),
  firstNewMoon: part({ ...date.entries, yearReset: words }),
});

const calendar = v.object({
  months: listOf(month),
  weekdays: listOf(v.object({ name: words })),
  year: part({
    numericRepresentation: numberOr(1),
    postfix: words,
    firstWeekday: numberOr(0),
    yearZero: numberOr(0),
    yearNames: listOf(words),
  }),
  leapYear: part({ rule: words, customMod: numberOr(0), startingYear: numberOr(0) }),
  time: part({ hoursInDay: numberOr(24) }),
  seasons: listOf(v.object({ name: words, startingMonth: numberOr(0), startingDay: numberOr(0) })),
  moons: listOf(moon),
  currentDate: v.optional(date),
});

const file = v.object({
  calendar: v.optional(calendar),
  calendars: listOf(calendar),
  notes: v.fallback(v.record(v.string(), v.unknown()), {}),
});

export function simpleCalendar(json: object): Draft {
  const { calendars, notes, ...own } = read(file, json, "Simple Calendar");
  const { months, weekdays, year, leapYear, time, seasons, moons, currentDate } =
    own.calendar ?? calendars[0] ?? v.parse(calendar, {});
  const custom = leapYear.rule === "custom" && leapYear.customMod > 0;
  const leapEvery = leapYear.rule === "gregorian" ? GREGORIAN_LEAPS : custom ? String(leapYear.customMod) : undefined;
  const fromOne = (given: v.InferOutput<typeof date>): Draft["today"] => ({
    year: given.year,
    month: given.month,
    day: given.day + 1,
  });
  const weekRestarts = months.every(({ intercalary, startingWeekday }) => intercalary || startingWeekday === 1);
  return {
    months: months.map(({ name, numberOfDays: days, numberOfLeapYearDays, intercalary, intercalaryInclude }) =>
      withLeap(
        {
          name,
          days,
          ...(intercalary && { festival: true }),
          ...(intercalary && !intercalaryInclude && { outsideWeek: true }),
        },
        numberOfLeapYearDays,
        leapEvery,
        custom ? leapYear.startingYear : 0,
      ),
    ),
    weekdays: weekdays.map(({ name }) => name),
    weekRestarts,
    week: { year: year.yearZero, first: year.firstWeekday },
    era: year.postfix,
    hoursInDay: time.hoursInDay,
    today: fromOne(currentDate ?? { year: year.numericRepresentation, month: 0, day: 0 }),
    seasons: seasons.map(({ name, startingMonth, startingDay }) => ({
      name,
      begins: { month: startingMonth, day: startingDay + 1 },
    })),
    moons: moons.map(({ name, cycleLength, cycleDayAdjust, firstNewMoon }) => ({
      name,
      cycleDays: cycleLength,
      from: fromOne(firstNewMoon),
      days: -cycleDayAdjust,
    })),
    leftOut: [
      calendars.length > 1 && `The file has ${calendars.length} calendars, and this is the first.`,
      Object.values(notes).flat().length > 0 && "Its notes are left out.",
      year.yearNames.length > 0 && "Its names for the years are left out.",
      !weekRestarts &&
        months.some(({ startingWeekday }) => startingWeekday > 0) &&
        "Some months always begin on one weekday. Here the week runs on through them.",
      moons.some(({ firstNewMoon }) => /leap|years/.test(firstNewMoon.yearReset)) &&
        "A moon's cycle begins afresh in some years. Here it runs on, so check its age.",
    ],
  };
}
