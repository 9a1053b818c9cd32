import { clockAdvanced } from "../../core/engine/clock.ts";
import { describe, formatterOf } from "../../core/engine/formatter.ts";
import { newsIn } from "../../core/engine/news.ts";
import { eventKind } from "../../core/engine/registry.ts";
import { rewindTarget } from "../../core/engine/rewind.ts";
import { stepEnded } from "../../core/engine/roll-events.ts";
import type { Rulebook } from "../../core/engine/rulebook.ts";
import { activityFinished, activityStarted, type Outcome } from "../../core/features/bench/activities.ts";
import { withoutEchoes } from "../../core/features/bench/echoes.ts";
import { conditionEnded, conditionGained } from "../../core/features/conditions/conditions.ts";
import { labDamaged } from "../../core/features/repairs/repairs.ts";
import { lotAdded } from "../../core/features/stores/lots.ts";
import type { Actor, Commit, LabEvent } from "../../core/state/commit.ts";
import { find } from "../../core/state/register.ts";
import type { Open } from "../../core/state/state.ts";
import { resultsIn } from "./news.ts";

export interface Ended {
  activity: string;
  character: string;
  title: string;
  outcome: Outcome;
  summary: string;
  headway?: true;
}

/** A commit that someone may want to hear of. It is made of table events alone, even for the referee. */
export interface Tiding {
  commit: Commit;
  /** What there is to tell, the weightiest first. */
  events: LabEvent[];
  work?: Ended;
  /** For work that was begun here: those who lend a hand. */
  helping?: { activity: string; helpers: readonly string[] };
  /** For an advance of the clock: the game time that it went to. */
  advancedTo?: number;
  /** For work that is told in one summary with more of that character's: all of it, the oldest first. */
  alongWith?: readonly Finished[];
}

export type Finished = Tiding & { work: Ended };

/** How far the opening of finished work has got. */
export type Stage = "sealed" | "rolling" | "open";

export const isFinished = (tiding: Tiding): tiding is Finished => tiding.work !== undefined;

export function tidingsIn(book: Rulebook, commits: readonly Commit[]): Tiding[] {
  return commits.flatMap((commit): Tiding | [] => {
    const work = commit.events.find(activityFinished.is);
    const begun = commit.events.find(activityStarted.is);
    const helping = begun?.helpers.length ? begun : undefined;
    const results = resultsIn(book, commit);
    // What starting work costs is no news.
    const events =
      results.length > 0 || begun
        ? results
        : withoutEchoes(commit.events.filter((event) => event.audience === "table" && eventKind(book, event).touches));
    const advancedTo = commit.events.find(clockAdvanced.is)?.to;
    return events.length > 0 || helping || advancedTo ? { commit, events, work, helping, advancedTo } : [];
  });
}

/** Fewer results than this are each worth a look of their own. */
export const LEAST_SUMMED = 3;

/** Where a character has finished a lot of work, the last of it stands for all. */
export function bundled<T extends Tiding>(tidings: readonly T[]): T[] {
  const byCharacter = new Map<string, Finished[]>();
  for (const tiding of tidings) {
    if (!isFinished(tiding)) continue;
    const own = byCharacter.get(tiding.work.character) ?? [];
    byCharacter.set(tiding.work.character, own);
    own.push(tiding);
  }
  return tidings.flatMap((tiding) => {
    const alongWith = byCharacter.get(tiding.work?.character ?? "") ?? [];
    if (alongWith.length < LEAST_SUMMED) return tiding;
    return alongWith.at(-1)?.commit === tiding.commit ? { ...tiding, alongWith } : [];
  });
}

/** How far a browser has read. With no cursor, or one that the log doesn't have, nothing is new. */
export interface Marks {
  seen?: string;
  opened?: string[];
  read?: string;
}

export interface Reader {
  book: Rulebook;
  open: Open;
  actor: Actor;
  log: readonly Commit[];
  /** Those of the log's commits that stand. */
  tidings: readonly Tiding[];
  marks: Marks;
}

function after({ log, tidings }: Reader, cursor: string | undefined): Tiding[] {
  let first = tidings.length;
  for (let index = log.length - 1; cursor && index >= 0; index--) {
    if (log[index]?.id === cursor) return tidings.slice(first);
    if (tidings[first - 1]?.commit === log[index]) first--;
  }
  return [];
}

function isOwn({ open, actor }: Reader, character: string): boolean {
  return actor.role !== "spectator" && find(open.characters, character)?.seat === actor.seat;
}

/** Whoever gives their own work up has seen how it ended. */
function comesSealed(reader: Reader, tiding: Tiding): tiding is Finished {
  const { work, commit } = tiding;
  return (
    !!work && isOwn(reader, work.character) && !(work.outcome === "interrupted" && commit.by === reader.actor.seat)
  );
}

/** The oldest first. */
export function sealedFor(reader: Reader): Finished[] {
  const opened = new Set(reader.marks.opened);
  return after(reader, reader.marks.seen)
    .filter((tiding) => comesSealed(reader, tiding))
    .filter(({ commit }) => !opened.has(commit.id));
}

/** Once the last seal is broken the cursor moves on, so the list of broken ones doesn't grow. */
export function marksAfterOpening(reader: Reader, commits: readonly string[]): Marks {
  const { seen, read = seen, opened = [] } = reader.marks;
  const broken = new Set([...opened, ...commits]);
  return sealedFor(reader).every(({ commit }) => broken.has(commit.id))
    ? { read, seen: reader.log.at(-1)?.id, opened: [] }
    : { read, seen, opened: [...broken] };
}

/** Later news of a harm or a product tells that there was one. */
function givesAway(later: LabEvent, earlier: LabEvent): boolean {
  if (lotAdded.is(earlier)) return "lot" in later && later.lot === earlier.lot;
  if (labDamaged.is(earlier)) return "repair" in later && later.repair === earlier.repair;
  return (
    conditionGained.is(earlier) &&
    conditionEnded.is(later) &&
    later.character === earlier.character &&
    later.name === earlier.name
  );
}

/** What touches this seat and isn't under wax, the oldest first. What someone did themselves is no news to them. */
export function unreadFor(reader: Reader): Tiding[] {
  const { book, open, actor, marks, tidings } = reader;
  if (actor.role === "spectator") return [];
  const helped = new Set(
    tidings.flatMap(({ helping }) =>
      helping?.helpers.some((helper) => isOwn(reader, helper)) ? helping.activity : [],
    ),
  );
  const unopened = sealedFor(reader).flatMap(({ commit }) => commit.events);
  const fresh = after(reader, marks.read ?? marks.seen);
  // Another's single result is none of a player's business, but their month is.
  const summed = new Set(bundled(fresh).map(({ work, alongWith }) => alongWith && work?.character));
  const formatter = formatterOf(book, open);
  function touches(event: LabEvent): boolean {
    if (!describe(event, formatter) || unopened.some((hidden) => givesAway(event, hidden))) return false;
    const touched = eventKind(book, event).touches?.(event, open);
    if (touched !== undefined)
      return touched === null || isOwn(reader, touched) || !!find(open.characters, touched)?.shared;
    if (activityFinished.is(event))
      return actor.role === "referee" || helped.has(event.activity) || summed.has(event.character);
    return newsIn(book, event) !== undefined;
  }
  return fresh.flatMap((tiding) => {
    // Whoever enters the last roll of someone else's work hasn't seen what came of it.
    const isOwnDoing = tiding.commit.by === actor.seat && !(tiding.work && tiding.commit.events.some(stepEnded.is));
    if (isOwnDoing || comesSealed(reader, tiding)) return [];
    const events = tiding.events.filter(touches);
    if (events.length === 0) return [];
    return tiding.work ? tiding : { ...tiding, events };
  });
}

/** The latest that the whole table would care for, the newest first, less what is told elsewhere. */
export function latelyFor({ book, open, tidings }: Reader, told: readonly Tiding[], most: number): Tiding[] {
  const elsewhere = new Set(told.map(({ commit }) => commit));
  const isForAll = (event: LabEvent): boolean =>
    newsIn(book, event) !== undefined || eventKind(book, event).touches?.(event, open) === null;
  const worthTelling = (tiding: Tiding): Tiding | [] => {
    const events = elsewhere.has(tiding.commit) || rewindTarget(tiding.commit) ? [] : tiding.events.filter(isForAll);
    return events.length > 0 ? { ...tiding, events } : [];
  };
  const lately: Tiding[] = [];
  for (let end = tidings.length; end > 0 && lately.length < most; ) {
    const from = startOfAdvance(tidings, end - 1);
    lately.push(...bundled(tidings.slice(from, end).flatMap(worthTelling)).reverse());
    end = from;
  }
  return lately.slice(0, Math.max(0, most));
}

/** Where the advance is that brought this tiding about, or its own place if none did. */
function startOfAdvance(tidings: readonly Tiding[], place: number): number {
  const { work, commit } = tidings[place] ?? {};
  const advance = work ? tidings.findLastIndex(({ advancedTo }, at) => at < place && advancedTo !== undefined) : -1;
  return commit && commit.gameTime <= (tidings[advance]?.advancedTo ?? -1) ? advance : place;
}
