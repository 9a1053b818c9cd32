import * as v from "valibot";
import { checkFree } from "../../features/bench/activities.ts";
import { askRefereeToTell } from "../../features/inbox/inbox.ts";
import { flag, id, oneOf, pick, withDefault } from "../../forms/field.ts";
import { find, must } from "../../state/register.ts";
import { inMidSentence } from "../../text/goods.ts";
import { formatSpan } from "../../text/time.ts";
import { itemIn, meantBy, nameOf, takeFor, tellOf, tellWithoutName } from "./belief.ts";
import { queryTerms } from "./study.ts";
import { IDENTIFY, TAKE_TEN, WISDOM_DC } from "./tables.ts";
import { describeFlaw, lieOf, really, truthOf } from "./truth.ts";
import {
  command,
  type Details,
  type OldActivity,
  type OldOpen,
  type OldStep,
  type Page,
  pairOf,
  refereeEvent,
  type TaskOf,
} from "./types.ts";
import {
  begin,
  CHOOSE,
  chanceToMake,
  checkEquipped,
  checkSubstance,
  d20,
  doseOptions,
  type Ending,
  factorsFor,
} from "./undertaking.ts";

type Method = TaskOf<"identify">["method"];

export function identifyDc(
  method: Method,
  item: Pick<Details, "kind" | "exotic"> | undefined,
  familiar: boolean,
): number {
  const exotic = item?.exotic ?? 0;
  if (method === "equipment") return IDENTIFY.dc + exotic;
  const bySenses = IDENTIFY.dc + (familiar ? IDENTIFY.familiar : IDENTIFY.unequipped);
  // Ruling: the spell is no help with what isn't a poison.
  return (
    (method === "detectPoison" && item?.kind === "poison" ? Math.min(bySenses, IDENTIFY.poisonDetected) : bySenses) +
    exotic
  );
}

const secondsFor = (method: Method): number =>
  method === "equipment" ? IDENTIFY.seconds.equipped : IDENTIFY.seconds.otherwise;

export const identify = command(
  "oldworld.identify",
  {
    character: id,
    lot: pick({
      label: "Substance",
      blank: CHOOSE,
      options: (open: OldOpen, draft) => doseOptions(open, draft.character),
    }),
    method: withDefault(
      oneOf(
        [
          { value: "equipment", label: "With alchemical equipment" },
          { value: "senses", label: "By look and smell" },
          { value: "detectPoison", label: "With detect poison" },
        ],
        { label: "How" },
      ),
      "equipment",
    ),
    roll: withDefault(flag({ label: "Roll instead of taking 10" }), false),
  },
  {
    title: "Identify",
    isUnlikely: ({ lots }, { lot }) => find(lots, lot)?.nature?.standing === "made",
    creates: "activity",
    needsNoLab: ({ method }) => method !== "equipment",
    check: (open, { character, lot, method }) =>
      checkSubstance(open, lot) ??
      (method === "equipment" ? checkEquipped(open) : undefined) ??
      checkFree(open, character),
    resolve(step, { character, lot, method, roll }) {
      const { bonus, wis } = must(step.open.characters, character).sheet;
      const title = `Identifying ${inMidSentence(must(step.open.lots, lot).name)}`;
      begin(
        step,
        { character },
        {
          title,
          phase: "Examining it",
          seconds: secondsFor(method),
          task: { kind: "identify", lot, method, bonus, wis, rolled: roll },
        },
      );
    },
    succeedsOnce: () => true,
    outlay: (_open, { method }) => ({ costCp: 0, seconds: secondsFor(method) }),
    forecast(open, { character, lot, method, roll }) {
      const { bonus, wis } = must(open.characters, character).sheet;
      const { nature } = must(open.lots, lot);
      const believed = itemIn(open, nature?.believed);
      const familiar =
        !!nature?.tastedBy?.includes(character) || !!find(open.rules.tasted, pairOf(character, nature?.believed ?? ""));
      const supposed = believed ?? (method === "detectPoison" ? { kind: "poison" as const, exotic: 0 } : undefined);
      const dc = identifyDc(method, supposed, familiar);
      const right = roll ? chanceToMake(dc, bonus) : Number(TAKE_TEN + bonus >= dc);
      const doubts = chanceToMake(WISDOM_DC, wis);
      return {
        chances: { success: right, inconclusive: (1 - right) * doubts, false: (1 - right) * (1 - doubts) },
        means: {},
        labels: { success: "A true answer", inconclusive: "No answer", false: "A false answer" },
        target: {
          label: roll ? "A secret d20 against DC" : "Taking 10 against DC",
          total: dc,
          factors: factorsFor(open, { character }),
        },
        danger: "false",
        facts: [
          { label: "Cost", text: "Nothing" },
          { label: "Worst case", text: "A false answer that looks like a true one" },
          { label: "Time", text: `${formatSpan(secondsFor(method))}, and no dose is used` },
          {
            label: "These odds",
            text: believed
              ? `Suppose that it is ${nameOf(believed)}`
              : `Suppose an ordinary ${supposed ? "poison" : "substance"} that they have ${familiar ? "used" : "never used"}`,
          },
        ],
        warnings: [
          ...(nature?.standing === "made"
            ? ["The table saw this made, so it needs no identifying unless you doubt the batch."]
            : []),
          ...(!roll && right === 0
            ? [`Taking 10 gives ${TAKE_TEN + bonus}, and the DC is ${dc}. For a chance of a true answer, roll instead.`]
            : []),
        ],
      };
    },
  },
);

export const verdictKept = refereeEvent("oldworld.verdict", { says: v.string() }, { describe: ({ says }) => says });

/** Whether a failed check is seen for what it is. Ruling: it is always rolled, and always in secret. */
export function notices(step: OldStep, wis: number): boolean {
  return step.roll(`Wisdom (DC ${WISDOM_DC})`, d20(wis), { secret: true }) >= WISDOM_DC;
}

// Ruling: a poison is named only if it is common.
function beliefIn(step: OldStep, answer: Page, before: string | null): string {
  if (before && meantBy(step.secret, before) === answer.id && itemIn(step.open, before)?.name) return before;
  const { kind, rarity } = answer.details;
  return kind === "poison" && rarity !== "common" ? tellWithoutName(step, answer) : tellOf(step, answer);
}

export function endIdentifying(
  step: OldStep,
  { character }: OldActivity,
  { lot, method, bonus, wis, rolled }: TaskOf<"identify">,
): Ending {
  const held = find(step.open.lots, lot);
  if (!held?.nature) return { succeeded: false, summary: "None of it was left to examine." };
  const { recipe: truth, flaw } = really(step, truthOf(step, lot));
  const familiar =
    !!held.nature.tastedBy?.includes(character) || !!find(step.secret.rules.tasted, pairOf(character, truth.id));
  const dc = identifyDc(method, truth.details, familiar);
  const right = (rolled ? step.roll(`Identify (DC ${dc})`, d20(bonus), { secret: true }) : TAKE_TEN + bonus) >= dc;
  // Rolled after a success too, or a referee with real dice would be seen to roll only for a lie.
  const doubts = notices(step, wis);
  const answer = right ? truth : doubts ? null : lieOf(step, lot);
  step.emit(verdictKept, {
    says: right ? "The answer is true." : `${answer ? "The answer is false. " : ""}It is really ${truth.name}.`,
  });
  if (!answer) return { succeeded: false, summary: "The result is inconclusive." };
  const summary = takeFor(
    step,
    lot,
    beliefIn(step, answer, held.nature.believed),
    right && flaw ? describeFlaw(flaw) : "",
  );
  for (const { id, sample, believed } of Object.values(step.open.rules.studies))
    if (sample === lot && believed !== must(step.sofar.open.rules.studies, id).believed) queryTerms(step, id);
  if (answer.details.exotic === 0) return { succeeded: true, summary };
  askRefereeToTell(
    step,
    `${held.name} is taken for the exotic ${answer.name}. Does knowing more need a Knowledge check?`,
    "To know more of it takes a Knowledge check.",
  );
  return { succeeded: true, summary: `${summary} It is exotic, and there may be more to know.` };
}
