import { type Apparatus, chartFields } from "../../features/mishaps/terms.ts";
import { recipeIn } from "../../features/recipes/pages.ts";
import { id } from "../../forms/field.ts";
import { sumOf } from "../../forms/forecast.ts";
import { refuse } from "../../forms/refusal.ts";
import { find, must } from "../../state/register.ts";
import { DAY } from "../../text/time.ts";
import { nameKey } from "../../text/words.ts";
import { checkJob, finishBatch, forecastOf, type Job, outlayOf, prepare, secondsFor } from "./batch.ts";
import { itemIn, takeFor, tellOf } from "./belief.ts";
import { verdictKept } from "./identify.ts";
import { teach } from "./knowledge.ts";
import {
  changeStudy,
  changeStudyTruth,
  checkStudying,
  closeStudy,
  hiddenPenalty,
  noticed,
  type StudyOrder,
  studyFactors,
  studyField,
  studyOf,
  supposed,
} from "./study.ts";
import { DC_A_FAILURE, DC_WITHOUT_RECIPE } from "./tables.ts";
import { really } from "./truth.ts";
import { command, type OldActivity, type OldOpen, type OldStep, type TaskOf } from "./types.ts";
import { assistantField, begin, chanceToMake, checkLevel, d20, type Ending, keepTrying } from "./undertaking.ts";

// Steps three and five of deformulation.

export const craftDc = (dc: number, failedAnalyses: number): number =>
  dc + DC_WITHOUT_RECIPE + DC_A_FAILURE * failedAnalyses;

// Ruling: the latest of each analysis counts, and crafting's own +5 doesn't.
export const learnDc = (dc: number, failedAnalyses: number, failedReviews: number): number =>
  dc + DC_A_FAILURE * (failedAnalyses + failedReviews);

/** They work with what they found, true or not. */
function jobFor(open: OldOpen, order: StudyOrder & Apparatus): Job {
  const study = must(open.rules.studies, order.study);
  const { priceCp, level, dc } = supposed(open, study);
  const found = study.analysis?.flatMap(({ goods }) => goods) ?? [];
  return {
    order,
    name: itemIn(open, study.believed)?.name ?? `Copy of ${study.name}`,
    believed: study.believed,
    priceCp,
    level,
    itemDc: dc,
    units: 1,
    rolled: true,
    knowsRecipe: false,
    dc: craftDc(dc, noticed(study.analysis)),
    special: [...new Map(found.map((good) => [nameKey(good.name), good])).values()],
    conditions: study.requirement ? [study.requirement] : [],
    factors: studyFactors(open, order, study),
  };
}

export const attempt = command(
  "oldworld.attempt",
  {
    character: id,
    study: studyField(({ analysis }) => analysis),
    within: keepTrying,
    assistant: assistantField,
    ...chartFields,
  },
  {
    title: "Try to craft it",
    creates: "activity",
    check: (open, order) =>
      checkStudying(open, order) ??
      (must(open.rules.studies, order.study).analysis
        ? checkJob(open, jobFor(open, order))
        : refuse("wrong-step", "First find out what it is made of.")),
    resolve(step, order) {
      const job = jobFor(step.open, order);
      const task = { kind: "attempt" as const, study: order.study, batch: prepare(step, job) };
      begin(step, order, {
        title: `Crafting a trial dose of ${job.name}`,
        phase: "Working without a recipe",
        seconds: secondsFor(step.open, job),
        task,
      });
    },
    succeedsOnce: () => true,
    outlay: (open, order) => outlayOf(open, jobFor(open, order)),
    forecast(open, order) {
      const forecast = forecastOf(open, jobFor(open, order));
      const added = DC_A_FAILURE * noticed(must(open.rules.studies, order.study).analysis);
      const advice = added > 0 ? [`Failed analysis adds ${added} to its DC. Analysing again may bring that down.`] : [];
      return { ...forecast, warnings: [...advice, ...forecast.warnings] };
    },
  },
);

export function endAttempt(step: OldStep, activity: OldActivity, { study, batch }: TaskOf<"attempt">): Ending {
  const kept = must(step.secret.rules.studies, study);
  const { recipe } = really(step, kept.truth);
  const reality = {
    recipe,
    itemDc: recipe.details.dc,
    dc: craftDc(recipe.details.dc, kept.failedAnalyses),
    penalty: hiddenPenalty(step.secret, studyOf(step, study)),
    flaw: null,
  };
  const crafted = finishBatch(step, activity, batch, reality);
  if (!crafted.lot) return crafted;
  changeStudy(step, study, { product: crafted.lot, review: null });
  changeStudyTruth(step, study, { failedReviews: 0 });
  return crafted;
}

export const learnRecipe = command(
  "oldworld.learn",
  { character: id, study: studyField(({ review }) => review) },
  {
    title: "Work out the recipe",
    creates: "activity",
    check: (open, order) =>
      checkStudying(open, order) ??
      (must(open.rules.studies, order.study).review
        ? checkLevel(open, order.character, supposed(open, must(open.rules.studies, order.study)).level)
        : refuse("wrong-step", "First craft it, and analyse what you made.")),
    resolve(step, order) {
      const study = studyOf(step, order.study);
      const task = { kind: "learn" as const, study: study.id, bonus: sumOf(studyFactors(step.open, order, study)) };
      begin(step, order, {
        title: `Working out the recipe for ${study.name}`,
        phase: "Going over the notes",
        seconds: DAY,
        task,
      });
    },
    succeedsOnce: () => true,
    outlay: () => ({ costCp: 0, seconds: DAY }),
    forecast(open, order) {
      const study = must(open.rules.studies, order.study);
      const dc = learnDc(supposed(open, study).dc, noticed(study.analysis), noticed(study.review));
      const factors = studyFactors(open, order, study);
      return {
        chances: { success: chanceToMake(dc, sumOf(factors)) },
        means: {},
        labels: { success: "Success, if all is as it seems" },
        target: { label: "A secret d20 against DC", total: dc, factors },
        facts: [
          { label: "Cost", text: "Nothing" },
          { label: "Time", text: "1 day" },
          { label: "Worst case", text: "Back to crafting it, or to an earlier step" },
        ],
        warnings: [],
      };
    },
  },
);

export function endLearning(step: OldStep, { character }: OldActivity, task: TaskOf<"learn">): Ending {
  const study = studyOf(step, task.study);
  const kept = must(step.secret.rules.studies, study.id);
  const { recipe } = really(step, kept.truth);
  const dc = learnDc(recipe.details.dc, kept.failedAnalyses, kept.failedReviews);
  const total = step.roll(`Learn (DC ${dc})`, d20(task.bonus + hiddenPenalty(step.secret, study)), { secret: true });
  // Ruling: no roll is enough for an item above their ranks, and they aren't told that this is why.
  const beyondThem = checkLevel(step.open, character, recipe.details.level);
  if (beyondThem) step.emit(verdictKept, { says: `No roll can pass. ${beyondThem.detail}` });
  if (beyondThem || total < dc) {
    changeStudy(step, study.id, { product: null, review: null });
    return { succeeded: false, summary: "The notes don't add up. Craft it again, or go back further." };
  }
  // Ruling: passing replaces belief with truth.
  teach(step, recipe, character, null);
  if (study.sample && study.believed !== recipe.id)
    takeFor(step, study.sample, tellOf(step, recipe), find(step.open.lots, study.sample)?.nature?.fault);
  closeStudy(step, study);
  const outcome = recipeIn(step, recipe.id) ? "and its recipe is known" : "but its recipe is no longer in the book";
  return { succeeded: true, summary: `It is ${recipe.name}, ${outcome}.` };
}
