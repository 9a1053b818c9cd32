import * as v from "valibot";
import { id, line } from "../../forms/field.ts";
import { LIMITS } from "../../forms/limits.ts";
import { malformed } from "../../forms/refusal.ts";
import { durationFrom } from "./model/duration.ts";
import { isCalledFor, PARAMETERS } from "./model/parameters.ts";
import { DURATION_NUMBER, DURATION_UNIT } from "./model/tables.ts";
import { command, type Dice, type Procedure, procedure } from "./model/types.ts";
import { checkRoom, obtain } from "./unfamiliar.ts";

const MAGIC = "athanor-opus";
const opusName = line(4 * LIMITS.nameLength);

/** One opus, to be carried to another lab. */
export const opusFile = v.object({
  type: v.literal(MAGIC, "must be that of an opus file"),
  format: v.literal(1, "is newer than this version of Athanor can read"),
  name: opusName,
  procedure,
});

export function writeOpusFile(name: string, procedure: Procedure): string {
  return `${JSON.stringify({ type: MAGIC, format: 1, name, procedure }, null, 2)}\n`;
}

function couldBeRolled(dice: Dice): boolean {
  const called = PARAMETERS.filter((parameter) => isCalledFor(parameter, dice));
  return (
    called.length === Object.keys(dice).length && called.every(({ key, totals }) => totals().includes(dice[key] ?? 0))
  );
}

function isSound({ duration, results }: Procedure): boolean {
  const inRange = results.every((dice) =>
    PARAMETERS.every(({ key, totals }) => dice[key] === undefined || totals().includes(dice[key])),
  );
  const timed =
    DURATION_NUMBER.rows.some(([roll, , number]) => roll === duration.numberRoll && number === duration.number) &&
    DURATION_UNIT.rows.some(([roll]) => roll === duration.unitRoll) &&
    // Its lab may have capped the unit, but can't have lengthened it.
    durationFrom(duration.numberRoll, duration.unitRoll, duration.unit).unit === duration.unit;
  return timed && results.length >= 1 && results.length <= 2 && inRange && results.every(couldBeRolled);
}

export const importOpus = command(
  "opera.import",
  { character: id, name: opusName, procedure },
  {
    title: "Hand out an opus from a file",
    refereeOnly: true,
    creates: "opus",
    check: (open, { procedure }) =>
      isSound(procedure) ? checkRoom(open) : malformed("procedure", "holds rolls that the tables can't give"),
    resolve: (step, { character, name, procedure }) =>
      obtain(step, { character, name, origin: "From another laboratory" }, procedure),
  },
);
