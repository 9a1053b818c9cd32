import * as v from "valibot";
import { seedHash } from "../dice/faces.ts";
import { labFounded, labName, seatTaken, settingsSchema } from "./charter.ts";
import type { Commit } from "./commit.ts";
import type { Seeds } from "./dice-source.ts";
import { digestOf } from "./ids.ts";
import type { Rulebook } from "./rulebook.ts";
import type { LabSettings } from "./state.ts";
import { eventOf } from "./step.ts";

export interface Founding {
  name: string;
  rulebook: string;
  settings: LabSettings;
  lab: object;
}

export function foundingSchema(book: Rulebook): v.GenericSchema<unknown, Founding> {
  return v.strictObject({
    name: labName,
    rulebook: v.literal(book.id),
    settings: v.optional(settingsSchema(book), {}),
    lab: v.optional(book.lab, {}),
  });
}

/** The first commit of a lab. */
export function foundingCommit(founding: Founding, refereeSeat: string, seeds: Seeds, wall: number): Commit {
  const seedHashes = { open: seedHash(seeds.open), secret: seedHash(seeds.secret) };
  return {
    id: digestOf("founding", refereeSeat),
    at: new Date(wall).toISOString(),
    gameTime: 0,
    by: refereeSeat,
    events: [
      eventOf(labFounded, { ...founding, seedHashes }),
      eventOf(seatTaken, { seat: refereeSeat, name: "The referee", role: "referee" }),
    ],
  };
}
