import * as v from "valibot";
import { checkAffordable, pay } from "../../features/purses/purses.ts";
import { checkUnits, lotOptions, lotsFor, takeFrom } from "../../features/stores/lots.ts";
import { describeTakings } from "../../features/stores/shopping.ts";
import { type Draft, type Field, optional, pick, prompted, type Wording, whole } from "../../forms/field.ts";
import type { Fact } from "../../forms/forecast.ts";
import { LIMITS } from "../../forms/limits.ts";
import { malformed, missing, refuse, type Verdict } from "../../forms/refusal.ts";
import { find, must } from "../../state/register.ts";
import { heaped, unitsOf } from "../../text/goods.ts";
import { capitalised, formatNumber, nameKey } from "../../text/words.ts";
import { inCoin } from "./model/coinage.ts";
import { numberOf, SUBSTANCES, substanceAt, UNOBTANIUM, unitsToThePound } from "./model/substances.ts";
import type { Matter, OperaLot, OperaOpen, OperaStep } from "./model/types.ts";

export const MAX_PROPERTIES = 30;

const NAMES = SUBSTANCES.map(({ name }) => name);
const ALIASES = SUBSTANCES.flatMap(({ alias }) => alias ?? []);

export function substanceField(wording: Wording, buyableOnly: boolean): Field<v.GenericSchema<string>> {
  return prompted(v.picklist([...NAMES, ...ALIASES], `must be one of: ${NAMES.join(", ")}`), {
    help: "The price is for one measure.",
    ...wording,
    input: "choice",
    options(open: OperaOpen, draft: Draft) {
      const held = heaped(lotsFor(open, draft.character).filter(isPlain));
      return SUBSTANCES.filter(({ priceCp }) => priceCp !== null || !buyableOnly).map(({ name, priceCp }) => {
        const units = held.find((lot) => lot.name === name)?.units;
        const price = priceCp === null ? "" : `, ${inCoin(open, priceCp)}`;
        return {
          value: name,
          label: `${capitalised(name)}${price}${units ? ` (${formatNumber(units)} to hand)` : ""}`,
        };
      });
    },
  });
}

/** Untreated, and as the market sells it. */
export function isPlain({ nature, name, note }: OperaLot): boolean {
  if (!nature || nature.substance === UNOBTANIUM) return false;
  return nature.properties.length === 0 && note === "" && name === substanceAt(nature.substance).name;
}

function specialLots(open: OperaOpen, draft: Draft): OperaLot[] {
  return lotsFor(open, draft.character).filter((lot) => lot.nature && !isPlain(lot));
}

export function baseFields(more: boolean): {
  lot: Field<v.OptionalSchema<Field<v.GenericSchema<string>>, undefined>>;
  substance: Field<v.OptionalSchema<Field<v.GenericSchema<string>>, undefined>>;
} {
  return {
    lot: optional(
      pick({
        label: "Something from the stores",
        blank: "No, a plain substance",
        more,
        when: (open: OperaOpen, draft) => specialLots(open, draft).length > 0,
        options: (open: OperaOpen, draft) =>
          lotOptions(open, specialLots(open, draft), ({ units, name }) => unitsOf(units, name)),
      }),
    ),
    substance: optional(
      // With no blank, a form that comes back from a treated base would pick the chart's first row by itself.
      substanceField(
        { label: "Substance", more, blank: more ? "None" : "Choose one", when: (_open, draft) => !draft.lot },
        true,
      ),
    ),
  };
}

export const unitsField = whole(1, LIMITS.units, {
  label: "Measures",
  help: "More helps the check: +1 for 10, +2 for 100, +3 for 1,000.",
});

/** What work is to be done on: a lot, or a plain substance from the stores and then the market. */
export interface Order {
  character: string;
  substance?: string;
  lot?: string;
  units: number;
}

interface Plan {
  matter: Matter;
  takings: { lot: OperaLot; units: number }[];
  bought: number;
  costCp: number;
}

export function plainMatter(substance: string, units: number): Matter {
  const number = numberOf(substance);
  const { name, priceCp } = substanceAt(number);
  return { name, units, priceCp: priceCp ?? 0, note: "", nature: { substance: number, properties: [] } };
}

export function planMaterials(open: OperaOpen, { character, substance, lot, units }: Order): Plan | undefined {
  const chosen = find(open.lots, lot);
  if (chosen?.nature) {
    const matter = { name: chosen.name, units, priceCp: chosen.priceCp, note: chosen.note, nature: chosen.nature };
    return { matter, takings: [{ lot: chosen, units }], bought: 0, costCp: 0 };
  }
  if (substance === undefined || units === 0) return undefined;
  const matter = plainMatter(substance, units);
  const takings: Plan["takings"] = [];
  let lacking = units;
  for (const held of lotsFor(open, character)) {
    if (lacking === 0 || held.spoiled || !isPlain(held) || held.name !== matter.name) continue;
    takings.push({ lot: held, units: Math.min(lacking, held.units) });
    lacking -= Math.min(lacking, held.units);
  }
  return { matter, takings, bought: lacking, costCp: lacking * matter.priceCp };
}

export function checkForSale(substance: string): Verdict {
  return numberOf(substance) === UNOBTANIUM
    ? refuse("not-for-sale", "Unobtanium can't be bought. Choose some from the stores.")
    : undefined;
}

function checkLot(open: OperaOpen, lot: string, { substance, units }: Order): Verdict {
  const { nature, name } = must(open.lots, lot);
  if (!nature) return refuse("not-a-substance", `${capitalised(name)} is not on the chart of substances.`);
  if (substance !== undefined && numberOf(substance) !== nature.substance) {
    return refuse(
      "wrong-substance",
      `That is not ${substance}. Choose something from the stores or a plain substance, but not both.`,
    );
  }
  if (nature.properties.length >= MAX_PROPERTIES) {
    return refuse("too-many-properties", `That has ${MAX_PROPERTIES} properties, and can take no more.`);
  }
  return checkUnits(open, { lot, units });
}

export function checkMaterials(open: OperaOpen, order: Order): Verdict {
  const { character, substance, lot, units } = order;
  if (units === 0) {
    return (lot ?? substance) ? malformed("units", "must be at least 1 to use up a substance") : undefined;
  }
  if (lot !== undefined) return checkLot(open, lot, order);
  if (substance === undefined) return missing("substance");
  return checkForSale(substance) ?? checkAffordable(open, character, planMaterials(open, order)?.costCp ?? 0);
}

export function gatherMaterials(step: OperaStep, order: Order): Matter | null {
  const plan = planMaterials(step.open, order);
  if (!plan) return null;
  for (const { lot, units } of plan.takings) takeFrom(step, lot, units, "used", { user: order.character });
  pay(step, order.character, plan.costCp, unitsOf(plan.bought, plan.matter.name));
  return plan.matter;
}

export function costFact(open: OperaOpen, plan: Plan | undefined): Fact {
  if (!plan) return { label: "Cost", text: "No materials" };
  const parts = [
    plan.bought > 0 ? `${inCoin(open, plan.costCp)} for ${unitsOf(plan.bought, plan.matter.name)}` : "",
    ...describeTakings(open, plan.takings),
  ];
  return { label: "Cost", text: parts.filter(Boolean).join(", and ") };
}

/** Salt that is bought from the catalogue, or found, is the salt of the chart. */
export function plainGoods(name: string): Matter | undefined {
  const substance = SUBSTANCES.find((each) => each.name === nameKey(name) || each.alias === nameKey(name));
  return substance && plainMatter(substance.name, 1);
}

export function unitsAPound(name: string): number | undefined {
  const priceCp = plainGoods(name)?.priceCp;
  return priceCp ? unitsToThePound(priceCp) : undefined;
}
