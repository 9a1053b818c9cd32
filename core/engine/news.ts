import * as v from "valibot";
import type { Commit, LabEvent } from "../state/commit.ts";
import type { EventKind, Formatter } from "./event.ts";
import { describe } from "./formatter.ts";
import { eventKind } from "./registry.ts";
import { rewindTarget } from "./rewind.ts";
import { featuresOf, type Rulebook } from "./rulebook.ts";

/** What one commit has to tell people who aren't looking. */
export interface News {
  commit: string;
  /** The commit's wall time. News that release 1 left waiting has none. */
  at?: string;
  gameTime: number;
  by: string | null;
  text: string;
  /** The seats whose work or turn it is. */
  concerns: string[];
}

const subjects = v.object({ character: v.nullish(v.string()), activity: v.nullish(v.string()) });

export function newsIn(book: Rulebook, event: LabEvent): EventKind["news"] {
  const kind = eventKind(book, event);
  return kind.isNews?.(event) === false ? undefined : kind.news;
}

function seatsBehind({ book, open }: Formatter, event: LabEvent): string[] {
  const touched = eventKind(book, event).touches?.(event, open);
  if (touched === null) return Object.keys(open.seats);
  const { character, activity } = v.parse(subjects, event);
  if (event.audience === "referee" || character === null) {
    return Object.values(open.seats).flatMap(({ id, role }) => (role === "referee" ? id : []));
  }
  const about = { character: touched ?? character, activity: activity ?? undefined };
  return featuresOf(book).flatMap((feature) => feature.seatsConcerned?.(open, about) ?? []);
}

const ORDER = ["finished", "disaster", "gift", "announcement", "waiting"];

/** Anyone may have been told of what is now undone, so it concerns every seat that can see it. */
function retractionOf(formatter: Formatter, { id, at, gameTime, by, events }: Commit): News {
  const sentences = events.flatMap((event) => describe(event, formatter) ?? []);
  const text = [...sentences, "Any news of what was undone no longer stands."].join(" ");
  return { commit: id, at, gameTime, by, text, concerns: Object.keys(formatter.open.seats) };
}

/** Takes a commit as `project` gave it, and the lab as it stood before. */
export function newsOf(formatter: Formatter, commit: Commit): News | undefined {
  if (rewindTarget(commit) !== undefined) return retractionOf(formatter, commit);
  const { id, at, gameTime, by, events } = commit;
  const told = ORDER.flatMap((news) =>
    events
      .filter((event) => newsIn(formatter.book, event) === news)
      .map((event) => ({ sentence: describe(event, formatter), seats: seatsBehind(formatter, event) }))
      // Whoever has just acted is looking at their page, and needs no message to say that it is their turn again.
      .filter(({ seats }) => news !== "waiting" || by === null || !seats.includes(by)),
  );
  if (told.length === 0) return undefined;
  const text = told.map(({ sentence }) => sentence).join(" ");
  return { commit: id, at, gameTime, by, text, concerns: [...new Set(told.flatMap(({ seats }) => seats))] };
}
