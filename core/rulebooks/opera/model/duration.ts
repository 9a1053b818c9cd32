import { lookUp } from "../../../dice/table.ts";
import { SECONDS_IN } from "../../../text/time.ts";
import { counted } from "../../../text/words.ts";
import { DURATION_NUMBER, DURATION_UNIT } from "./tables.ts";
import type { Duration, OperaStep } from "./types.ts";

export function durationFrom(numberRoll: number, unitRoll: number, longest: Duration["unit"]): Duration {
  const rolled = lookUp(DURATION_UNIT, unitRoll);
  const unit = SECONDS_IN[rolled] > SECONDS_IN[longest] ? longest : rolled;
  return { numberRoll, unitRoll, number: lookUp(DURATION_NUMBER, numberRoll), unit };
}

export function rollNumber(step: OperaStep, secret: boolean): number {
  return step.roll("Duration: number", DURATION_NUMBER.dice, { secret });
}

export function rollUnit(step: OperaStep, secret: boolean): number {
  return step.roll("Duration: unit", DURATION_UNIT.dice, { secret });
}

export function rollDuration(step: OperaStep, longest: Duration["unit"], secret: boolean): Duration {
  return durationFrom(rollNumber(step, secret), rollUnit(step, secret), longest);
}

export function secondsOf({ number, unit }: Duration): number {
  return number * SECONDS_IN[unit];
}

export function formatDuration({ number, unit }: Duration): string {
  return counted(number, unit);
}
