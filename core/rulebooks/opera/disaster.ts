import * as v from "valibot";
import { withModifier } from "../../dice/notation.ts";
import { certainly, chanceOf, meanOf, type Odds, oddsOf, tidied } from "../../dice/odds.ts";
import { reportDamage } from "../../features/conditions/conditions.ts";
import { rollMishap } from "../../features/mishaps/mishaps.ts";
import type { WorkScene } from "../../features/mishaps/scene.ts";
import { prospectsOf, worstCase } from "../../features/mishaps/terms.ts";
import { id, integer } from "../../forms/field.ts";
import type { Forecast } from "../../forms/forecast.ts";
import type { LabEvent } from "../../state/commit.ts";
import { find } from "../../state/register.ts";
import { SP } from "../../text/money.ts";
import { inCoin } from "./model/coinage.ts";
import { type OperaActivity, type OperaOpen, type OperaStep, type Risk, tableEvent } from "./model/types.ts";

export const MIN_LAB_VALUE_CP = 1000 * SP;
export const EXPLOSION_DAMAGE = "1d10";

export type Severity = "saved" | "failed" | "explosion";

/** What the laboratory loses, in silver. */
export const LOSSES: Record<Severity, { written: string; gentle: string | null }> = {
  saved: { written: "1d20x100", gentle: null },
  failed: { written: "2d20x100", gentle: "2d20x100" },
  explosion: { written: "5d20x1000", gentle: "5d20x100" },
};

// Ruling: a natural 1 always explodes, whatever the bonus, in place of the ordinary loss.
function severityOf(face: number, { save, bonus }: Risk): Severity {
  if (face === 1) return "explosion";
  return face + bonus >= save ? "saved" : "failed";
}

function lossDice(severity: Severity, { gentle }: Risk): string | null {
  return LOSSES[severity][gentle ? "gentle" : "written"];
}

function lossFrom(open: OperaOpen, silver: number): number {
  return Math.min(open.lab.valueCp, silver * SP);
}

const disasterFields = { character: id, lossCp: integer, valueCp: integer };

function aftermath(lossCp: number, valueCp: number, money: (amountCp: number) => string): string {
  if (lossCp === 0) return `The laboratory ${valueCp === 0 ? "has nothing left to lose" : "loses nothing"}.`;
  const unusable = valueCp < MIN_LAB_VALUE_CP ? " Nothing new can start there until it is restored." : "";
  return `The laboratory loses ${money(lossCp)} and is now worth ${money(valueCp)}.${unusable}`;
}

const disasterAverted = tableEvent("opera.disasterAverted", disasterFields, {
  evolve(open, { valueCp }) {
    open.lab = { ...open.lab, valueCp };
  },
  breakage: ({ lossCp }) => ({ lossCp }),
  describe: ({ character, lossCp, valueCp }, { name, money }) =>
    `${name(character)} averts a disaster${lossCp > 0 ? ", but not all breakage" : ""}. ${aftermath(lossCp, valueCp, money)}`,
});

export const disasterStruck = tableEvent(
  "opera.disasterStruck",
  { ...disasterFields, explosion: v.boolean() },
  {
    evolve: disasterAverted.evolve,
    breakage: ({ lossCp, explosion }) => ({ lossCp, isMinor: !explosion }),
    describe: ({ character, lossCp, valueCp, explosion }, { name, money }) =>
      `${name(character)}'s work ${explosion ? "explodes!" : "brings spills and breakages."} ${aftermath(lossCp, valueCp, money)}`,
    news: "disaster",
  },
);

const valueLost = tableEvent(
  "opera.valueLost",
  { lossCp: integer, valueCp: integer },
  {
    evolve(open, { valueCp }) {
      open.lab = { ...open.lab, valueCp };
    },
    breakage: ({ lossCp }) => ({ lossCp }),
    describe: ({ lossCp, valueCp }, { money }) => aftermath(lossCp, valueCp, money),
  },
);

export const disasterEvents = [disasterAverted, disasterStruck, valueLost];

/** What an event took from the laboratory's worth. */
export function lossIn(event: LabEvent): number {
  return disasterAverted.is(event) || disasterStruck.is(event) || valueLost.is(event) ? event.lossCp : 0;
}

export function loseValue(step: OperaStep, damageCp: number): void {
  const { valueCp } = step.sofar.open.lab;
  const lossCp = Math.min(valueCp, damageCp);
  step.emit(valueLost, { lossCp, valueCp: valueCp - lossCp });
}

/** An apprentice may have run off since the work began. */
function stillHere(open: OperaOpen, { crew }: Risk): Risk["crew"] {
  return crew.filter(({ id }) => find(open.characters, id) ?? find(open.rules.apprentices, id));
}

export function sceneOf(open: OperaOpen, { character, work }: OperaActivity): WorkScene {
  const { risk, materials, baseLot } = work;
  const crew = stillHere(open, risk).map(({ name }) => name);
  // What is left of the base may have another name by now: its glow has faded, or the referee has named it.
  const ingredients = materials ? [{ ...materials, name: find(open.lots, baseLot)?.name ?? materials.name }] : [];
  return { terms: risk.chart, character, crew, ingredients };
}

function explode(step: OperaStep, risk: Risk): void {
  const damage = step.roll("Explosion damage", EXPLOSION_DAMAGE);
  for (const { name, saveBreath } of stillHere(step.open, risk)) {
    const saved = step.roll(`Breath save: ${name} (${saveBreath} or over)`, "1d20") >= saveBreath;
    reportDamage(
      step,
      name,
      saved ? Math.floor(damage / 2) : damage,
      saved ? "explosion, saved for half" : "explosion",
    );
  }
}

export function checkForDisaster(step: OperaStep, activity: OperaActivity): { ruined: boolean } {
  const { character } = activity;
  const { risk } = activity.work;
  const total = step.roll(`Disaster check (${risk.save} or over)`, withModifier("1d20", risk.bonus), {
    // A 1 explodes, whatever the bonus.
    needs: { total: Math.max(risk.save, risk.bonus + 2), or: "more" },
  });
  const severity = severityOf(total - risk.bonus, risk);
  if (severity !== "saved" && risk.chart) {
    rollMishap(step, { ...sceneOf(step.open, activity), terms: risk.chart });
    return { ruined: true };
  }
  const dice = lossDice(severity, risk);
  const lossCp = dice
    ? lossFrom(step.open, step.roll("Laboratory loss", dice, { atOnce: step.open.lab.valueCp === 0 }))
    : 0;
  const loss = { character, lossCp, valueCp: step.open.lab.valueCp - lossCp };
  if (severity === "saved") step.emit(disasterAverted, loss);
  else step.emit(disasterStruck, { ...loss, explosion: severity === "explosion" });
  if (severity === "explosion") explode(step, risk);
  return { ruined: false };
}

/** That the Disaster check leads to the mishap chart, which ruins any product. */
export function ruinChance(risk: Risk): number {
  return risk.chart ? chanceOf(oddsOf("1d20"), (face) => severityOf(face, risk) !== "saved") : 0;
}

interface Prospect {
  chance: number;
  silver: Odds;
  explodes: boolean;
  shuts: boolean;
}

function prospectsAt(severity: Severity, risk: Risk): Prospect[] {
  const chance = chanceOf(oddsOf("1d20"), (face) => severityOf(face, risk) === severity);
  if (severity !== "saved" && risk.chart) {
    return prospectsOf(risk.chart).map((row) => ({
      chance: chance * row.chance,
      silver: row.coins,
      explodes: !!row.mishap.losses,
      shuts: !!row.mishap.weeks,
    }));
  }
  const dice = lossDice(severity, risk);
  return [{ chance, silver: dice ? oddsOf(dice) : certainly(0), explodes: severity === "explosion", shuts: false }];
}

export function forecastDisaster(open: OperaOpen, risk: Risk): Forecast {
  const prospects = (["saved", "failed", "explosion"] as const).flatMap((severity) => prospectsAt(severity, risk));
  const mean = (value: (lossCp: number, prospect: Prospect) => number): number =>
    tidied(
      prospects.reduce(
        (sum, prospect) =>
          sum + prospect.chance * meanOf(prospect.silver, (silver) => value(lossFrom(open, silver), prospect)),
        0,
      ),
    );
  const worstCp = lossFrom(open, Math.max(...prospects.flatMap(({ silver }) => [...silver.keys()])));
  const worstLoss = worstCp === open.lab.valueCp ? `all its ${inCoin(open, worstCp)}` : inCoin(open, worstCp);
  return {
    chances: {
      explosion: mean((_loss, { explodes }) => Number(explodes)),
      labUnusable: mean((lossCp, { shuts }) => Number(shuts || open.lab.valueCp - lossCp < MIN_LAB_VALUE_CP)),
    },
    means: { labLossCp: mean((lossCp) => lossCp) },
    labels: {
      explosion: "Explosion",
      labUnusable: "Laboratory left unusable",
      labLossCp: "Average loss to the laboratory",
    },
    facts: [
      risk.chart
        ? worstCase(risk.chart)
        : {
            label: "Worst case",
            text: `An explosion: the laboratory loses ${worstLoss}, and everyone at the work takes up to 10 damage`,
          },
    ],
    warnings: [],
  };
}
