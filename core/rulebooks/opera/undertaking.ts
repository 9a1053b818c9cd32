import { checkFree, checkHelper, startActivity, WHO_HELPS, willingHelpers } from "../../features/bench/activities.ts";
import type { Outlay } from "../../features/bench/state.ts";
import { otherAlchemists } from "../../features/characters/present.ts";
import { type Apparatus, chartFields, termsIfWired } from "../../features/mishaps/terms.ts";
import { optional, pick, picks, whole, withDefault } from "../../forms/field.ts";
import type { Factor } from "../../forms/forecast.ts";
import type { Verdict } from "../../forms/refusal.ts";
import { find, must } from "../../state/register.ts";
import { apprenticesOf, checkApprentice } from "./apprentices.ts";
import { checkUsable } from "./laboratory.ts";
import { checkMaterials, gatherMaterials, type Order, planMaterials } from "./materials.ts";
import { APPRENTICE_BONUSES, CHECK_DIE, factorsOf } from "./model/target.ts";
import type { Dice, OperaOpen, OperaStep, Risk, Task } from "./model/types.ts";

export const crewFields = {
  apprentices: withDefault(
    picks(APPRENTICE_BONUSES.length - 1, {
      label: "Apprentices",
      help: "One gives +3, two give +4, and three give +5.",
      when: (open: OperaOpen, draft) => apprenticesOf(open, draft.character).length > 0,
      options: (open: OperaOpen, draft) =>
        apprenticesOf(open, draft.character).map(({ id, name }) => ({ value: id, label: name })),
    }),
    [],
  ),
  collaborator: optional(
    pick({
      label: "Collaborator",
      help: WHO_HELPS,
      blank: "Nobody",
      when: (open, draft) => otherAlchemists(open, draft).length > 0,
      options: willingHelpers,
    }),
  ),
  ...chartFields,
};

export const extraWeeksField = withDefault(
  whole(0, 52, { label: "Extra weeks of work", help: "Each week gives +1, up to +3.", more: true }),
  0,
);

/** Who works, and on what. */
export interface Commission extends Partial<Order>, Apparatus {
  character: string;
  apprentices?: readonly string[];
  collaborator?: string;
  extraWeeks?: number;
}

/** A piece of work as it would begin now. Starting it and forecasting it both read this. */
export interface Undertaking {
  commission: Commission;
  title: string;
  task: Task;
  workSeconds: number;
  processSeconds: number | null;
  /** The opus's rating, where the table of activities lets it help the Disaster check. */
  disasterBonus: number;
  /** Of the Alchemy check, where there is one. */
  factors?: Factor[];
}

export const orderOf = (commission: Commission): Order => ({ ...commission, units: commission.units ?? 0 });

export function factorsFor(open: OperaOpen, commission: Commission, rating: number): Factor[] {
  return factorsOf({
    lead: must(open.characters, commission.character).sheet,
    collaborator: find(open.characters, commission.collaborator)?.sheet,
    lab: open.lab,
    rating,
    units: commission.units ?? 0,
    apprentices: commission.apprentices?.length ?? 0,
    extraWeeks: commission.extraWeeks ?? 0,
  });
}

export function checkCommission(open: OperaOpen, commission: Commission): Verdict {
  const { character, collaborator, apprentices = [] } = commission;
  return (
    checkUsable(open) ??
    checkFree(open, character) ??
    (collaborator === undefined ? undefined : checkHelper(open, character, collaborator)) ??
    apprentices.map((apprentice) => checkApprentice(open, { character, apprentice })).find(Boolean) ??
    checkMaterials(open, orderOf(commission))
  );
}

export function riskOf(open: OperaOpen, { commission, disasterBonus }: Undertaking): Risk {
  const { character, collaborator, apprentices = [] } = commission;
  const alchemists = [character, ...(collaborator ? [collaborator] : [])].map((id) => must(open.characters, id));
  const crew = [
    ...alchemists.map(({ id, name, sheet }) => ({ id, name, saveBreath: sheet.saveBreath })),
    ...apprentices
      .map((id) => must(open.rules.apprentices, id))
      .map(({ id, name, saveBreath }) => ({ id, name, saveBreath })),
  ];
  return {
    save: must(open.characters, character).sheet.saveDevice,
    bonus: disasterBonus,
    gentle: open.settings.gentleDisasters,
    chart: termsIfWired(open, commission),
    crew,
  };
}

export const LEFT_ALONE = "It is left to work by itself";

export function begin(step: OperaStep, undertaking: Undertaking): void {
  const { commission, title, task, workSeconds, processSeconds } = undertaking;
  const materials = gatherMaterials(step, orderOf(commission));
  const endsAt = processSeconds === null ? null : step.now + workSeconds + processSeconds;
  const supervised = workSeconds > 0;
  startActivity(step, {
    character: commission.character,
    helpers: commission.collaborator ? [commission.collaborator] : [],
    title,
    phase: supervised ? "At work in the laboratory" : LEFT_ALONE,
    supervised,
    dueAt: supervised ? step.now + workSeconds : endsAt,
    endsAt,
    work: {
      task,
      risk: riskOf(step.open, undertaking),
      materials,
      ...(commission.lot && { baseLot: commission.lot }),
      processSeconds,
      longestUnit: step.open.settings.longestUnit,
    },
  });
}

export function outlayOf(open: OperaOpen, { commission, workSeconds, processSeconds }: Undertaking): Outlay {
  const { costCp = 0, takings } = planMaterials(open, orderOf(commission)) ?? {};
  return { costCp, takings, seconds: workSeconds, unattendedSeconds: processSeconds };
}

export const makesProduct = ({ kind }: Task): boolean => kind === "experiment" || kind === "execute";

export interface Ending {
  succeeded: boolean;
  /** What becomes of the materials, if they come through the Disaster check. */
  results?: readonly Dice[];
  summary: string;
}

export function rollCheck(step: OperaStep, target: number): number {
  return step.roll(`Alchemy check (${target} or under)`, CHECK_DIE, { needs: { total: target, or: "less" } });
}
