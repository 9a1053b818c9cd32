import * as v from "valibot";
import { commandSchema } from "../../core/engine/command.ts";
import type { Command } from "../../core/state/state.ts";

// The latest work that this browser began by hand, so that it can be tried again as it was.

const MOST_KEPT = 10;

const begunSchema = v.fallback(
  v.pipe(v.string(), v.parseJson(), v.array(v.object({ activity: v.string(), command: commandSchema }))),
  [],
);

const entryFor = (lab: string): string => `athanor.begun.${lab}`;
const begunIn = (lab: string): v.InferOutput<typeof begunSchema> =>
  v.parse(begunSchema, localStorage.getItem(entryFor(lab)));

export function keepBegun(lab: string, activity: string, command: Command): void {
  localStorage.setItem(entryFor(lab), JSON.stringify([...begunIn(lab), { activity, command }].slice(-MOST_KEPT)));
}

export const begunHere = (lab: string, activity: string): Command | undefined =>
  begunIn(lab).find((each) => each.activity === activity)?.command;
