import { entryAdded, entryStarted } from "../../../core/features/plans/events.ts";
import type { Command } from "../../../core/state/state.ts";
import type { Lab } from "../../client/lab.ts";
import type { Ended } from "../../client/tidings.ts";
import { begunHere } from "../../forms/begun-here.ts";

/** The command that began some work. The log has it only if the work was planned. */
export function commandBehind({ id, played }: Lab, { activity, character }: Ended): Command | undefined {
  const events = played.flatMap((commit) => commit.events);
  const start = events.filter(entryStarted.is).find((each) => each.activity === activity);
  const planned = events.filter(entryAdded.is).find(({ entry }) => entry === start?.entry);
  return planned ? { ...planned.work, character } : begunHere(id, activity);
}
