import { describe, expect, test } from "vitest";
import { chartWith } from "../../../../core/features/mishaps/chart.ts";
import { DAY, WEEK } from "../../../../core/text/time.ts";
import { GP, Study } from "./study.ts";

const ON = { settings: { mishapChart: true } };
const FAILED = { "Mishap chart": 21, "Intelligence save": 1, "Dexterity save": 1 };
const ROWS = chartWith("costly").rows.map(([from]) => from);

describe.each(ROWS)("%i on the chart ruins the challenge, aludel or no", (row) => {
  const script = { ...FAILED, "Mishap chart": row };
  const begun = () => new Study(ON).begin({ aludel: true });

  test.each([15, 23])("at Fate %i, which leaves only Rubedo and cleaning up", (total) => {
    const lab = begun().at({ intensity: 1, volatility: 3 });
    lab.tempt(total, script);
    expect(lab.whyNot("act", { action: "citrinitas" })).toBe("work-ruined");
    lab.act("rubedo");
    expect(lab.whyNot("make", { items: [{ item: "acid" }] })).toBe("work-ruined");
    expect(lab.make().one("purse.changed").changeCp).toBe(-2 * GP);
    expect(lab.collect().one("activity.finished")).toMatchObject({
      outcome: "failure",
      summary: expect.stringContaining("ruined"),
    });
    expect(lab.stock).toEqual({});
  });

  test.each([3, 13])("at Volatility %i, when the bill is paid already", (total) => {
    const lab = begun().at({ intensity: 1, quantity: 2, volatility: 1, cost: 2 });
    lab.make({ acid: 2 }, { ...script, Volatility: total - 1 });
    expect(lab.collect().one("activity.finished").summary).toContain("ruined");
    expect([lab.stock, lab.purseCp]).toEqual([{}, 990 * GP]);
  });
});

test("a passed save, or a lab without the chart, keeps the batch", () => {
  for (const [lab, saves] of [
    [new Study(ON), {}],
    [new Study(), FAILED],
  ] as const) {
    lab.at({ quantity: 1, volatility: 1 }).make({ oil: 1 }, { ...saves, Volatility: 2 });
    lab.collect();
    expect(lab.stock).toEqual({ Oil: 1 });
  }
});

test("what was learnt is kept", () => {
  const lab = new Study(ON).at({ quantity: 1, volatility: 1 });
  const recipe = lab.recipe();
  lab.project({ needed: 1, recipe });
  lab.act("rubedo", { Research: 20 }, { research: true });
  lab.make({ oil: 1 }, { ...FAILED, Volatility: 2 });
  expect(lab.collect().one("activity.finished").summary).toMatch(/ruined.*1 research point for The red lion/);
  expect(lab.open.recipes[recipe]!.knownBy).toEqual([lab.ann]);
});

test("a ruined batch leaves no secret mark behind", () => {
  const lab = new Study(ON).at({ quantity: 2, volatility: 2 });
  expect(lab.make({ oil: 2 }, { ...FAILED, Volatility: [15, 2] }).types).toContain("challenge.flawed");
  expect(lab.secret.rules.flaws).toEqual({});
});

test("a rare material can spoil in the end step too", () => {
  const lab = new Study(ON);
  lab.begin({ materials: [lab.modifier("material", { volatility: 1 }, "Ash")] });
  const happened = lab.make({}, { ...FAILED, "Mishap chart": 1, Volatility: 2, Spoilage: 1 });
  expect(happened.one("chart.spoiled").name).toBe("Ash");
});

test("the referee's own roll knows the challenge's materials, and leaves no batch or secret mark", () => {
  const lab = new Study();
  lab.begin({ materials: [lab.modifier("material", { quantity: 2, volatility: 1 }, "Ash")] });
  expect(lab.make({ oil: 2 }, { ...FAILED, Volatility: 16 }).types).toContain("challenge.flawed");
  lab.script({ "Mishap chart": 1, Spoilage: 1 });
  expect(lab.send({ type: "chart.roll", activity: lab.activity }).one("chart.spoiled").name).toBe("Ash");
  expect([lab.open.activities, lab.stock, lab.secret.rules.flaws]).toEqual([{}, {}, {}]);
});

describe.each([true, false])("with the chart %s", (mishapChart) => {
  const study = () => new Study({ settings: { mishapChart } });

  test("each explosion's card tells the harm that it would really do", () => {
    const onFate = [15, 23].map((total) => study().at({ volatility: 3 }).tempt(total));
    const atTheEnd = [2, 12].map((Volatility) => study().at({ volatility: 1 }).make({}, { Volatility }));
    for (const happened of [...onFate, ...atTheEnd]) {
      const { text } = happened.one("challenge.drawn");
      expect([/ruined.*mishap chart/.test(text), /gp of repairs|fire and acid/.test(text)]).toEqual([
        mishapChart,
        !mishapChart,
      ]);
    }
  });

  test("the forecasts tell of ruin, or don't", () => {
    const lab = study();
    const begin = lab.forecast(lab.command("begin"));
    const act = lab.begin().forecast(lab.command("act", { action: "nigredo" }));
    expect([begin, act].map((forecast) => /ruins the/.test(JSON.stringify(forecast)))).toEqual([
      mishapChart,
      mishapChart,
    ]);
  });
});

test("the basket's chance of ruin takes in every roll on the way down", () => {
  const ruinAt = (volatility: number): number => {
    const lab = new Study(ON).at({ quantity: 1, volatility });
    lab.act("rubedo");
    return lab.forecast(lab.command("make", { items: [{ item: "oil" }] })).chances.ruined!;
  };
  // At +1 and +3, half of the Dexterity saves fail, and two fifths of the Intelligence saves.
  const [dex, int] = [0.5, 0.4];
  const [one, two, three, four] = [ruinAt(1), ruinAt(2), ruinAt(3), ruinAt(4)];
  expect(ruinAt(0)).toBe(0);
  expect(one).toBeCloseTo((4 * dex + 4 * int) / 20, 12);
  expect(two).toBeCloseTo((4 * (dex + (1 - dex) * one) + 4 * one + 4 * int) / 20, 12);
  // A 20 is Unexpected Insight, which leads up to 4.
  expect(three).toBeCloseTo((3 * (dex + (1 - dex) * two) + 4 * two + 4 * one + 4 * int + four) / 20, 12);
});

test("repairs are counted from the hour of work at which the explosion came", () => {
  const lab = new Study({ settings: { mishapChart: true, hoursPerUnit: 8 } }).begin();
  lab.tempt(15, { "Intelligence save": 1, "Mishap chart": 51 });
  expect(lab.repairs).toMatchObject([{ shutUntil: 3 * DAY + WEEK }]);
});
