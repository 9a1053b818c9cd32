import type { Outlay } from "../../features/bench/state.ts";
import { pickAtRandom } from "../../features/dice/picking.ts";
import { takeFrom } from "../../features/stores/lots.ts";
import { listOf } from "../../features/stores/shopping.ts";
import type { Option } from "../../forms/field.ts";
import { type Draft, id, oneOf, pick, withDefault } from "../../forms/field.ts";
import { type Forecast, sumOf } from "../../forms/forecast.ts";
import { refuse, type Verdict } from "../../forms/refusal.ts";
import { find, must } from "../../state/register.ts";
import { inMidSentence } from "../../text/goods.ts";
import { DAY } from "../../text/time.ts";
import { capitalised, counted } from "../../text/words.ts";
import { itemIn, noteAnalysis } from "./belief.ts";
import { drawFlaw } from "./flaws.ts";
import { notices, verdictKept } from "./identify.ts";
import {
  changeStudy,
  changeStudyTruth,
  checkStudying,
  hiddenPenalty,
  noticed,
  queryTerms,
  type StudyOrder,
  studyFactors,
  studyField,
  studyOf,
  supposed,
} from "./study.ts";
import { FLAW_WORDS, type FlawKind, MISHAPS, SUBJECTS, WISDOM_DC } from "./tables.ts";
import { describeFlaw, keepTruth, lieOf, really, sentences, truthOf, upToDate } from "./truth.ts";
import {
  command,
  type Finding,
  type Flaw,
  type OldActivity,
  type OldOpen,
  type OldStep,
  type Page,
  type Study,
  type TaskOf,
} from "./types.ts";
import {
  alsoNeeds,
  begin,
  CHOOSE,
  chanceToMake,
  checkLevel,
  checkSubstance,
  d20,
  doseOptions,
  type Ending,
  keepTrying,
} from "./undertaking.ts";

// Steps two and four of deformulation.

function checksFor(dc: number): number {
  return Math.max(1, 1 + Math.floor((dc - 10) / 10));
}

const METHODS = ["calcined", "dissolved", "distilled", "fermented", "sublimed", "congealed", "digested"];

/** One check's share of what an item is made of. A true finding and a false one both come from here. */
function shareOf({ details }: Page, check: number, checks: number): Finding {
  const mine = (_: unknown, index: number): boolean => index % checks === check;
  const goods = details.special.filter(mine);
  // By the day alone: a word that went with the item could be checked against the one that is believed.
  const method = METHODS[check % METHODS.length];
  const conditions = details.conditions.filter(mine).map((condition) => ` ${alsoNeeds(condition)}`);
  return {
    noticedFailure: false,
    goods,
    words: `${capitalised(listOf(goods) || "common reagents")}, ${method}.${conditions.join("")}`,
  };
}

const NOTHING: Finding = { noticedFailure: true, words: "The test fails, and tells nothing.", goods: [] };
const SOUND = "It is sound.";

type Examination = StudyOrder & { subject: keyof typeof SUBJECTS };

/** The study as it will be once this lot is its sample. What is believed of a new sample counts from then on. */
function onSample(open: OldOpen, study: string, lot: string | undefined): Study {
  const before = must(open.rules.studies, study);
  return lot === undefined
    ? before
    : { ...before, sample: lot, believed: find(open.lots, lot)?.nature?.believed ?? before.believed };
}

function termsOf(open: OldOpen, order: Examination, study: Study) {
  const { dc, testSubject } = supposed(open, study);
  const factors = studyFactors(open, order, study, {
    label: "Test subject",
    bonus: testSubject ? SUBJECTS[order.subject] : 0,
  });
  return {
    dc,
    factors,
    bonus: sumOf(factors),
    checks: checksFor(dc),
    wis: must(open.characters, order.character).sheet.wis,
  };
}

function forecastOf(open: OldOpen, order: Examination, study: Study): Forecast {
  const { dc, factors, bonus, checks, wis } = termsOf(open, order, study);
  const passes = chanceToMake(dc, bonus);
  const beyondThem = checkLevel(open, order.character, supposed(open, study).level);
  const misleads = (1 - passes) * (1 - chanceToMake(WISDOM_DC, wis));
  return {
    chances: { success: passes ** checks, false: 1 - (1 - misleads) ** checks },
    means: {},
    labels: { success: "Every check passes", false: "A false finding" },
    target: { label: `${counted(checks, "secret check")} against DC`, total: dc, factors },
    danger: "false",
    facts: [
      { label: "Cost", text: "One dose" },
      { label: "Time", text: counted(checks, "day") },
      { label: "Worst case", text: "A false finding that looks like a true one" },
    ],
    warnings: [
      study.requirement && alsoNeeds(study.requirement),
      beyondThem && `${beyondThem.detail} They can analyse it, but can't craft it or learn it.`,
    ].flatMap((warning) => warning || []),
  };
}

function outlayOf(open: OldOpen, order: Examination, study: Study, lot: string): Outlay {
  const takings = [{ lot: must(open.lots, lot), units: 1 }];
  return { costCp: 0, takings, seconds: termsOf(open, order, study).checks * DAY };
}

// Ruling: one dose serves a whole series of checks.
function examine(step: OldStep, order: Examination, study: Study, kind: "analyse" | "review", lot: string): void {
  const { bonus, checks, wis } = termsOf(step.open, order, study);
  const held = must(step.open.lots, lot);
  const truth = truthOf(step, lot);
  takeFrom(step, held, 1, "consumed");
  changeStudy(step, study.id, { subject: order.subject });
  const task = { kind, study: study.id, lot, believed: study.believed, bonus, checks, wis };
  keepTruth(
    step,
    begin(step, order, {
      title: `Analysing ${inMidSentence(held.name)}`,
      phase: "Testing a dose",
      seconds: checks * DAY,
      task,
    }),
    truth,
  );
}

const subject = withDefault(
  oneOf(
    [
      { value: "suitable", label: "A suitable one" },
      { value: "unsuitable", label: `An unsuitable one (${SUBJECTS.unsuitable})` },
      { value: "none", label: `None (${SUBJECTS.none})` },
    ],
    {
      label: "Test subject",
      when: (open: OldOpen, { study, lot }: Draft) =>
        !!find(open.rules.studies, String(study)) &&
        supposed(open, onSample(open, String(study), typeof lot === "string" ? lot : undefined)).testSubject,
    },
  ),
  "none",
);

function checkSample(open: OldOpen, study: string, lot: string): Verdict {
  const { kind, product } = must(open.rules.studies, study);
  if (kind !== "deformulation") return refuse("wrong-step", "This research has no sample to analyse.");
  return lot === product
    ? refuse("wrong-step", "That is your own attempt, and not a sample.")
    : checkSubstance(open, lot);
}

/** Any dose may turn out to be the same as the sample, but one batch of each other name is enough to offer. */
function dosesToAnalyse(open: OldOpen, { character, study, lot }: Draft): Option[] {
  const { sample, product } = find(open.rules.studies, String(study)) ?? {};
  const names = new Set<string | undefined>();
  return doseOptions(open, character).filter(({ value }) => {
    if (value === product) return false;
    const name = find(open.lots, String(value))?.name;
    return value === sample || value === lot || (!names.has(name) && names.add(name));
  });
}

export const analyse = command(
  "oldworld.analyse",
  {
    character: id,
    study: studyField(({ research }) => !research),
    lot: pick({
      label: "A dose of",
      blank: CHOOSE,
      options: dosesToAnalyse,
    }),
    subject,
    within: keepTrying,
  },
  {
    title: "Analyse the sample",
    creates: "activity",
    check: (open, order) => checkStudying(open, order) ?? checkSample(open, order.study, order.lot),
    resolve: (step, order) => examine(step, order, onSample(step.open, order.study, order.lot), "analyse", order.lot),
    outlay: (open, order) => outlayOf(open, order, onSample(open, order.study, order.lot), order.lot),
    forecast(open, order) {
      const forecast = forecastOf(open, order, onSample(open, order.study, order.lot));
      const { sample, name } = must(open.rules.studies, order.study);
      if (order.lot === sample) return forecast;
      const warning = `That isn't the sample of ${name}. It takes the sample's place, and the findings so far are replaced.`;
      return { ...forecast, warnings: [warning, ...forecast.warnings] };
    },
  },
);

export function productOf(open: OldOpen, { product, character }: Study): string | undefined {
  return find(open.lots, product)?.character === character ? (product ?? undefined) : undefined;
}

export const review = command(
  "oldworld.review",
  { character: id, study: studyField((study, open) => productOf(open, study)), subject },
  {
    title: "Analyse the attempt",
    creates: "activity",
    check: (open, order) =>
      checkStudying(open, order) ??
      (productOf(open, must(open.rules.studies, order.study))
        ? undefined
        : refuse("wrong-step", "There is no dose of your own making to analyse. Craft one.")),
    resolve(step, order) {
      const study = studyOf(step, order.study);
      examine(step, order, study, "review", study.product ?? "");
    },
    outlay(open, order) {
      const study = must(open.rules.studies, order.study);
      return outlayOf(open, order, study, study.product ?? "");
    },
    forecast: (open, order) => forecastOf(open, order, must(open.rules.studies, order.study)),
  },
);

type Verdicts = ("sound" | "noticed" | "misled")[];

// Ruling: every failed check counts, noticed or not.
function rollChecks(
  step: OldStep,
  { study, bonus, checks, wis }: TaskOf<"analyse" | "review">,
  dc: number,
): { verdicts: Verdicts; failed: number } {
  const dice = d20(bonus + hiddenPenalty(step.sofar.secret, studyOf(step, study)));
  const verdicts: Verdicts = Array.from({ length: checks }, () =>
    step.roll(`Analysis (DC ${dc})`, dice, { secret: true }) >= dc
      ? "sound"
      : notices(step, wis)
        ? "noticed"
        : "misled",
  );
  const failed = verdicts.filter((verdict) => verdict !== "sound").length;
  step.emit(verdictKept, {
    says: `${counted(failed, "check")} failed, and ${verdicts.filter((verdict) => verdict === "misled").length} gave a false finding.`,
  });
  return { verdicts, failed };
}

function endingOf(findings: readonly Finding[]): Ending {
  return { succeeded: noticed(findings) === 0, summary: [...new Set(findings.map(({ words }) => words))].join(" ") };
}

export function endAnalysis(step: OldStep, activity: OldActivity, task: TaskOf<"analyse">): Ending {
  const truth = truthOf(step, activity.id);
  const { recipe, flaw } = really(step, truth);
  const before = really(step, must(step.secret.rules.studies, task.study).truth).recipe;
  // The last dose takes its lot with it, so the work remembers what that was taken for.
  const believed = find(step.open.lots, task.lot)?.nature?.believed ?? task.believed;
  changeStudy(step, task.study, { sample: task.lot, believed });
  changeStudyTruth(step, task.study, { truth });
  const { verdicts, failed } = rollChecks(step, task, recipe.details.dc);
  const findings = verdicts.map((verdict, check) => {
    const source = verdict === "sound" ? recipe : verdict === "misled" && lieOf(step, activity.id);
    return source ? shareOf(source, check, verdicts.length) : NOTHING;
  });
  const fault = flaw && verdicts.includes("sound") ? describeFlaw(flaw) : "";
  if (fault) noteAnalysis(step, task.lot, fault);
  changeStudy(step, task.study, { believed, analysis: findings, product: null, review: null });
  changeStudyTruth(step, task.study, { failedAnalyses: failed, failedReviews: 0 });
  // A sample of something else makes it a new study.
  if (recipe.id !== before.id) queryTerms(step, task.study);
  const ending = endingOf(findings);
  return { ...ending, summary: sentences(ending.summary, fault) };
}

/** As often of each kind as real flaws are, or the kind would tell. */
function falseFlaw(step: OldStep, meant: Page): Flaw {
  const kinds = MISHAPS.rows.flatMap(([from, to, mishap]) =>
    mishap.kind === "batch" && mishap.flaw ? Array<FlawKind>(to - from + 1).fill(mishap.flaw) : [],
  );
  return drawFlaw(step, pickAtRandom(step, "False flaw", kinds, { secret: true, atOnce: true }) ?? "cursed", meant);
}

/** Ruling: step four tells what the batch does, but no name. A true report and a false one both come from here. */
function reportOn(flaw: Flaw | null, effect: string): string {
  return flaw ? sentences(FLAW_WORDS[flaw.kind], flaw.instead?.details.effect, flaw.note) : sentences(SOUND, effect);
}

export function endReview(step: OldStep, activity: OldActivity, task: TaskOf<"review">): Ending {
  const { recipe, flaw } = upToDate(step, truthOf(step, activity.id));
  // It is the new substance that is analysed, whatever it was meant to be.
  const { verdicts, failed } = rollChecks(step, task, (flaw?.instead ?? recipe).details.dc);
  const truly = reportOn(flaw, recipe.details.effect);
  // Whoever is misled finds a bad batch to be what they hoped for, and a sound one to be bad.
  const hoped = itemIn(step.open, task.believed)?.effect ?? recipe.details.effect;
  const falsely = reportOn(!flaw && verdicts.includes("misled") ? falseFlaw(step, recipe) : null, hoped);
  const findings = verdicts.map((verdict) =>
    verdict === "noticed"
      ? NOTHING
      : { noticedFailure: false, goods: [], words: verdict === "sound" ? truly : falsely },
  );
  changeStudy(step, task.study, { review: findings });
  changeStudyTruth(step, task.study, { failedReviews: failed });
  return endingOf(findings);
}
