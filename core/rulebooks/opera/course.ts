import { activityTimed, finish, type Outcome, progress } from "../../features/bench/activities.ts";
import { addLot } from "../../features/stores/lots.ts";
import { id } from "../../forms/field.ts";
import { type Forecast, NO_FORECAST } from "../../forms/forecast.ts";
import { find } from "../../state/register.ts";
import { testLoyalty } from "./apprentices.ts";
import { endCombining } from "./combine.ts";
import { endDeciphering } from "./decipher.ts";
import { checkForDisaster, forecastDisaster } from "./disaster.ts";
import { endExecution } from "./execute.ts";
import { endExperiment } from "./experiment.ts";
import { formatDuration, rollDuration, secondsOf } from "./model/duration.ts";
import { duration, type OperaActivity, type OperaOpen, type OperaStep, refereeEvent } from "./model/types.ts";
import { endModifying } from "./modify.ts";
import { endPerfecting } from "./perfect.ts";
import { asOfNow } from "./products.ts";
import { type Ending, LEFT_ALONE } from "./undertaking.ts";

// The course that all work runs: the work phase, then the process, then the end or an interruption.

const durationRolled = refereeEvent(
  "opera.durationRolled",
  { activity: id, duration },
  {
    evolveSecret({ rules }, { activity, duration }) {
      rules.durations[activity] = duration;
    },
    describe: ({ duration }) => `The process will take ${formatDuration(duration)}.`,
  },
);

const durationSpent = refereeEvent(
  "opera.durationSpent",
  { activity: id },
  {
    evolveSecret({ rules }, { activity }) {
      delete rules.durations[activity];
    },
  },
);

export const courseEvents = [durationRolled, durationSpent];

function leaveToWork(step: OperaStep, activity: OperaActivity): void {
  const { processSeconds, longestUnit } = activity.work;
  if (processSeconds !== null) {
    const dueAt = step.now + processSeconds;
    progress(step, activity, { phase: LEFT_ALONE, supervised: false, dueAt, endsAt: dueAt });
    return;
  }
  const duration = rollDuration(step, longestUnit, true);
  const phase = `${LEFT_ALONE}, for some number of ${duration.unit}s`;
  progress(step, activity, { phase, supervised: false, dueAt: null, endsAt: null });
  step.emit(durationRolled, { activity: activity.id, duration });
  step.emit(activityTimed, { activity: activity.id, dueAt: step.now + secondsOf(duration) });
}

function endTask(step: OperaStep, activity: OperaActivity): Ending {
  const { task } = activity.work;
  switch (task.kind) {
    case "experiment":
      return endExperiment(step, activity, task);
    case "execute":
      return endExecution(step, activity, task);
    case "perfect":
      return endPerfecting(step, activity, task);
    case "modify":
      return endModifying(step, activity, task);
    case "combine":
      return endCombining(step, activity, task);
    case "decipher":
      return endDeciphering(step, activity, task);
  }
}

function clearBench(step: OperaStep, activity: OperaActivity, outcome: Outcome, summary: string): void {
  finish(step, activity, outcome, summary);
  if (find(step.secret.rules.durations, activity.id)) step.emit(durationSpent, { activity: activity.id });
}

export function onDue(step: OperaStep, activity: OperaActivity): void {
  const { task, processSeconds } = activity.work;
  if (activity.supervised && processSeconds !== 0) {
    leaveToWork(step, activity);
    return;
  }
  // Ruling: the check, the Result and the rating; then one Disaster check; then Loyalty.
  const { succeeded, summary } = endTask(step, activity);
  checkForDisaster(step, activity);
  if (succeeded && (task.kind === "experiment" || task.kind === "execute")) testLoyalty(step, activity);
  clearBench(step, activity, succeeded ? "success" : "failure", summary);
}

// Ruling: stopping in the work phase is safe; stopping the process is not.
export function onInterrupt(step: OperaStep, activity: OperaActivity): void {
  const { character, supervised, work } = activity;
  if (!supervised) checkForDisaster(step, activity);
  else if (work.materials) addLot(step, { ...asOfNow(work.materials, step.now), character });
  const materials = supervised ? "The materials are kept." : "The materials are lost.";
  clearBench(step, activity, "interrupted", work.materials ? materials : "");
}

export function forecastInterruption(open: OperaOpen, { supervised, work }: OperaActivity): Forecast {
  const safe = { label: "Cost", text: "The time spent. Any materials are kept, and there is no Disaster check" };
  if (supervised) return { ...NO_FORECAST, facts: [safe] };
  const disaster = forecastDisaster(open, work.risk);
  const cost = { label: "Cost", text: "Any materials are lost, there is no result, and a Disaster check is rolled" };
  return { ...disaster, facts: [cost, ...disaster.facts] };
}
