import * as v from "valibot";
import { playFollowUp } from "../../engine/follow-up.ts";
import { finish, supervisedBy } from "../../features/bench/activities.ts";
import { id } from "../../forms/field.ts";
import { type Forecast, NO_FORECAST } from "../../forms/forecast.ts";
import { find } from "../../state/register.ts";
import { endAnalysis, endReview } from "./analysis.ts";
import { endAttempt, endLearning } from "./attempt.ts";
import { endCrafting } from "./craft.ts";
import { endIdentifying } from "./identify.ts";
import { endLesson, uncountLesson } from "./lessons.ts";
import { carryChosenMishap, forgetChosenMishap } from "./mishaps.ts";
import { endResearch, uncountCheck } from "./research.ts";
import { keepTruth } from "./truth.ts";
import { type OldActivity, type OldStep, tableEvent } from "./types.ts";
import type { Ending } from "./undertaking.ts";

export const stoppedTrying = tableEvent(
  "oldworld.stopped",
  { character: id, reason: v.string() },
  { describe: ({ character, reason }, { name }) => `${name(character)} can't try again. ${reason}`, news: "waiting" },
);

function endTask(step: OldStep, activity: OldActivity): Ending {
  const { task } = activity.work;
  switch (task.kind) {
    case "craft":
      return endCrafting(step, activity, task);
    case "identify":
      return endIdentifying(step, activity, task);
    case "lesson":
      return endLesson(step, activity, task);
    case "analyse":
      return endAnalysis(step, activity, task);
    case "attempt":
      return endAttempt(step, activity, task);
    case "review":
      return endReview(step, activity, task);
    case "learn":
      return endLearning(step, activity, task);
    case "research":
      return endResearch(step, activity, task);
  }
}

/** Drops the secrets that were kept for work that has ended. */
function tidy(step: OldStep, { id }: OldActivity): void {
  forgetChosenMishap(step, id);
  if (find(step.secret.rules.truths, id)) keepTruth(step, id, null);
}

export function onDue(step: OldStep, activity: OldActivity): void {
  const { succeeded, summary, headway, final } = endTask(step, activity);
  finish(step, activity, succeeded ? "success" : "failure", summary, headway);
  const chosen = find(step.secret.rules.mishaps, activity.id);
  tidy(step, activity);
  const { again } = activity.work;
  if (!again || succeeded || final) return;
  const refusal = playFollowUp(step, again);
  if (refusal) step.emit(stoppedTrying, { character: activity.character, reason: refusal.detail });
  else carryChosenMishap(step, chosen, supervisedBy(step.sofar.open, activity.character)?.id);
}

/** The limits on lessons and on research count checks, and work that is cut short makes none. */
export function cutShort(step: OldStep, activity: OldActivity): void {
  const { task } = activity.work;
  if (task.kind === "lesson") uncountLesson(step, activity.character, task);
  if (task.kind === "research") uncountCheck(step, task);
  tidy(step, activity);
}

export function onInterrupt(step: OldStep, activity: OldActivity): void {
  finish(step, activity, "interrupted", "");
  cutShort(step, activity);
}

export function forecastInterruption(): Forecast {
  return {
    ...NO_FORECAST,
    facts: [{ label: "Cost", text: "The time, and whatever was paid or used to begin. Nothing is rolled" }],
  };
}
