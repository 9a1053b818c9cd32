import fc from "fast-check";
import { expect, test } from "vitest";
import { gregorian, TWELVE_OF_THIRTY } from "../../../core/features/calendar/presets.ts";
import { readCalendar } from "../../../core/files/calendars/reading.ts";
import { Unreadable } from "../../../core/files/formats/limits.ts";
import { mangled } from "./support.ts";

const WEEK = ["Ash", "Elm", "Oak"];
const named = WEEK.map((name, place) => ({ name, ordinal: place + 1 }));

// One calendar as each tool keeps it: Seed has 10 days and 11 in every fourth year, and Reap has 20.
const FILES = {
  "Fantasy-Calendar": {
    static_data: {
      year_data: {
        ...{ first_day: 2, overflow: true, global_week: WEEK },
        timespans: [
          { name: "Seed", length: 10, type: "month", interval: 1 },
          { name: "Reap &amp; Rest", length: "20", type: "month" },
        ],
        leap_days: [{ name: "Extra", timespan: "0", interval: "4", offset: 0 }],
      },
      moons: [{ name: "Pale", cycle: 8, shift: 3 }],
      seasons: {
        data: [
          { name: "Wet", transition_length: 12 },
          { name: "Dry", transition_length: 18 },
        ],
      },
    },
    dynamic_data: { year: 1, timespan: 1, day: 3 },
  },
  "Simple Calendar": {
    calendars: [
      {
        months: [
          { name: "Seed", numberOfDays: 10, numberOfLeapYearDays: 11 },
          { name: "Reap & Rest", numberOfDays: 20, numberOfLeapYearDays: 20 },
        ],
        ...{ weekdays: named, year: { firstWeekday: 1, yearZero: 1 }, leapYear: { rule: "custom", customMod: 4 } },
        seasons: [
          { name: "Wet", startingMonth: 0, startingDay: 0 },
          { name: "Dry", startingMonth: 1, startingDay: 2 },
        ],
        moons: [{ name: "Pale", cycleLength: 8, firstNewMoon: { year: 1, month: 0, day: 3 } }],
        currentDate: { year: 1, month: 1, day: 2 },
      },
    ],
  },
  Calendaria: {
    calendarData: {
      months: {
        values: {
          b: { name: "Reap & Rest", ordinal: 2, days: 20 },
          a: { name: "CALENDARIA.Month.Seed", ordinal: 1, days: 10, leapDays: 11 },
        },
      },
      ...{ days: { values: named }, leapYearConfig: { rule: "none" } },
      years: { yearZero: 1, firstWeekday: 1, leapYear: { leapStart: 0, leapInterval: 4 } },
      seasons: {
        values: [
          { name: "Wet", dayStart: 0 },
          { name: "Dry", dayStart: 12 },
        ],
      },
      moons: [{ name: "Pale", cycleLength: 8, referenceDate: { year: 1, month: 0, dayOfMonth: 3 } }],
    },
    currentDate: { year: 1, month: 1, day: 2 },
  },
};

const DONJON = {
  year_len: 31,
  months: ["Seed", ""],
  month_len: { Seed: 10, 1: 20 },
  weekdays: WEEK,
  first_day: 2,
  year: 700,
  moons: ["Pale"],
  lunar_cyc: { Pale: 8 },
};

test.each(Object.entries(FILES))("a calendar from %s", (_, file) => {
  expect(readCalendar(`\uFEFF${JSON.stringify(file)}`)).toEqual({
    leftOut: [],
    almanac: {
      months: [
        { name: "Seed", days: 10, leapDays: 11, leapEvery: "4" },
        { name: "Reap & Rest", days: 20 },
      ],
      weekdays: WEEK,
      seasons: [
        { name: "Wet", month: "Seed", day: 1 },
        { name: "Dry", month: "Reap & Rest", day: 3 },
      ],
      moons: [{ name: "Pale", cycleDays: 8, ageDays: 1 }],
      ...{ year: 1, month: "Reap & Rest", day: 3, weekday: "Elm" },
    },
  });
});

test("a calendar from donjon, whose months are followed and may have no names", () => {
  expect(readCalendar(JSON.stringify(DONJON))).toMatchObject({
    almanac: {
      months: [
        { name: "Seed", days: 10 },
        { name: "Month 2", days: 20 },
      ],
      year: 700,
      day: 1,
      weekday: "Oak",
    },
    leftOut: [expect.stringContaining("its months have 30"), expect.stringContaining("no day")],
  });
});

test("a year may begin with a leap day outside any month, and a long day is said to be left out", () => {
  const file: any = structuredClone(FILES["Fantasy-Calendar"]);
  file.static_data.year_data.leap_days = [
    { name: "Gift", timespan: 0, intercalary: true, day: 0, interval: "400,!100,4" },
  ];
  file.static_data.clock = { enabled: true, hours: 30 };
  const { almanac, leftOut } = readCalendar(JSON.stringify(file));
  expect(almanac.months[0]).toEqual({
    name: "Gift",
    days: 0,
    leapDays: 1,
    leapEvery: "400,!100,4",
    festival: true,
    outsideWeek: true,
  });
  expect([almanac.month, leftOut]).toEqual(["Reap & Rest", ["Its day has 30 hours. Here every day has 24."]]);
});

test.each([TWELVE_OF_THIRTY, gregorian(0)])("our own export reads back the same: %#", (almanac) => {
  expect(readCalendar(JSON.stringify(almanac)).almanac).toEqual(almanac);
});

test("no damage to a calendar makes its reader throw anything but a reason", () => {
  fc.assert(
    fc.property(mangled([...Object.values(FILES), DONJON].map((file) => JSON.stringify(file))), (text) => {
      try {
        expect(readCalendar(text).almanac.months.length).toBeGreaterThan(0);
      } catch (fault) {
        expect(fault).toBeInstanceOf(Unreadable);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("a moon of donjon's that has no cycle is left out, and the referee is told", () => {
  const file = { year_len: 10, months: ["Seed"], month_len: { Seed: 10 }, moons: ["Pale"], lunar_cyc: {} };
  expect(readCalendar(JSON.stringify(file)).leftOut).toContain("A moon that has no cycle in the file is left out.");
});

test("Simple Calendar's names for the years are said to be left out", () => {
  const calendar = { ...FILES["Simple Calendar"].calendars[0], year: { yearNames: ["The Heron"] } };
  expect(readCalendar(JSON.stringify({ calendar })).leftOut).toEqual(["Its names for the years are left out."]);
});
