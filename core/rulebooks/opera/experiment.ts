import { chanceOf, oddsOf } from "../../dice/odds.ts";
import { id } from "../../forms/field.ts";
import { sumOf } from "../../forms/forecast.ts";
import { must } from "../../state/register.ts";
import { unitsOf } from "../../text/goods.ts";
import { WEEK } from "../../text/time.ts";
import { forecastOf } from "./forecast.ts";
import { record } from "./grimoire.ts";
import { baseFields, type Order, planMaterials, unitsField } from "./materials.ts";
import { rollResult } from "./model/parameters.ts";
import { CHECK_DIE, isRecorded, succeeds } from "./model/target.ts";
import { command, type OperaActivity, type OperaOpen, type OperaStep, type TaskOf } from "./model/types.ts";
import {
  begin,
  type Commission,
  checkCommission,
  crewFields,
  type Ending,
  extraWeeksField,
  factorsFor,
  outlayOf,
  rollCheck,
  type Undertaking,
} from "./undertaking.ts";
import { STARTING_RATING } from "./unfamiliar.ts";

export function baseWords(open: OperaOpen, order: Order): string {
  return unitsOf(order.units, planMaterials(open, order)?.matter.name ?? "nothing");
}

function plan(open: OperaOpen, commission: Commission & Order): Undertaking & { task: TaskOf<"experiment"> } {
  const factors = factorsFor(open, commission, 0);
  return {
    commission,
    title: `Experimenting on ${baseWords(open, commission)}`,
    task: { kind: "experiment", target: sumOf(factors) },
    workSeconds: (1 + (commission.extraWeeks ?? 0)) * WEEK,
    processSeconds: null,
    disasterBonus: 0,
    factors,
  };
}

export const experiment = command(
  "opera.experiment",
  { character: id, ...baseFields(false), units: unitsField, ...crewFields, extraWeeks: extraWeeksField },
  {
    title: "Experiment",
    creates: "activity",
    titleInPlan: (_open, { substance, lot }) => (substance && !lot ? `Experiment on ${substance}` : undefined),
    check: checkCommission,
    resolve: (step, commission) => begin(step, plan(step.open, commission)),
    outlay: (open, commission) => outlayOf(open, plan(open, commission)),
    forecast(open, commission) {
      const undertaking = plan(open, commission);
      const recorded = chanceOf(oddsOf(CHECK_DIE), (roll) => isRecorded(roll, undertaking.task.target));
      return forecastOf(open, undertaking, { recorded });
    },
  },
);

export const WASTED: Ending = { succeeded: false, summary: "The time and the materials are wasted." };

export function endExperiment(step: OperaStep, activity: OperaActivity, { target }: TaskOf<"experiment">): Ending {
  const { character, work } = activity;
  const roll = rollCheck(step, target);
  if (!succeeds(roll, target) || !work.materials) return WASTED;
  const results = [rollResult(step)];
  if (!isRecorded(roll, target)) return { succeeded: true, results, summary: "The procedure went unrecorded." };
  const rating = step.roll("Rating", STARTING_RATING);
  const duration = must(step.secret.rules.durations, activity.id);
  record(step, character, `Found by experiment on ${work.materials.name}`, { rating, duration, results });
  return { succeeded: true, results, summary: "The procedure is recorded as an opus." };
}
