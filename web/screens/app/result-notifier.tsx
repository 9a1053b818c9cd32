import { useEffect, useRef } from "preact/hooks";
import { useRoute } from "preact-iso/router";
import { describe } from "../../../core/engine/formatter.ts";
import { rollRequested } from "../../../core/engine/roll-events.ts";
import type { Commit } from "../../../core/state/commit.ts";
import { briefingOf } from "../../client/briefing.ts";
import { type Lab, useLab } from "../../client/lab.ts";
import { pathTo } from "../../client/links.ts";
import { commitsAfter, resultsIn } from "../../client/news.ts";
import { type SavedKey, updateSavedKey } from "../../client/saved-keys.ts";
import { isDialogOpen } from "../../ui/dialog.tsx";
import { toast } from "../../ui/toast.tsx";

const MOST_SAID = 2;

/** Of work under wax it says only that it has ended, and on the Bench the seal says that already. */
function tell(lab: Lab, fresh: readonly Commit[], atBench: boolean): void {
  const { sealed, unread } = briefingOf(lab);
  const waxed = new Map(sealed.map(({ commit, work }) => [commit, work]));
  const touching = new Map(unread.map(({ commit, events }) => [commit, events]));
  const [work, ...more] = fresh.flatMap((commit) => waxed.get(commit) ?? []);
  if (work && !atBench) {
    const what =
      more.length > 0 ? `${more.length + 1} pieces of work are` : `${lab.formatter.name(work.character)}'s work is`;
    toast(`${what} finished, and still sealed.`, pathTo(lab.id, ""));
  }
  const [first, ...others] = fresh
    .filter((commit) => !waxed.has(commit))
    // On the Bench the briefing tells what the clock brings, and a toast would cover it.
    .filter(({ by }) => by !== null || !atBench)
    // What others do can wait for the briefing, and mustn't cover a form.
    .filter(({ by }) => !isDialogOpen() || by === null || by === lab.actor.seat)
    .map((commit) => ({ commit, events: touching.get(commit) ?? resultsIn(lab.book, commit) }))
    // A roll that is wanted has a card of its own, on every screen.
    .map(({ commit, events }) => ({
      commit,
      events: events.filter((event) => event.type !== rollRequested.table.type),
    }))
    .map(({ commit, events }) => ({
      commit,
      said: events.slice(0, MOST_SAID).flatMap((event) => describe(event, lab.formatter) ?? []),
      unsaid: events.length - MOST_SAID,
    }))
    .filter(({ said }) => said.length > 0);
  if (!first) return;
  const rest = first.unsaid > 0 ? ` And ${first.unsaid} more.` : "";
  const text = others.length > 0 ? `${others.length + 1} things have happened.` : first.said.join(" ") + rest;
  toast(text, `${pathTo(lab.id, "log")}?at=${first.commit.id}`);
}

/** For a browser's first visit. A player with a new link still finds what has happened since they last acted. */
function lastSeenBy({ role, seat }: SavedKey, commits: readonly Commit[]): string | undefined {
  return (commits.findLast(({ by }) => role === "player" && by === seat) ?? commits.at(-1))?.id;
}

/** Tells of news as it lands, whichever screen is open: a toast, and a count in the tab's title. */
export function ResultNotifier(): null {
  const lab = useLab();
  const { screen } = useRoute().params;
  const { key, seen } = lab.savedKey;
  const commits = lab.stream.commits.value;
  const live = lab.stream.connection.value === "live";
  const told = useRef<string | undefined>(undefined);

  useEffect(() => {
    if (!live) return;
    const latest = commits.at(-1)?.id;
    const fresh = commitsAfter(commits, told.current);
    told.current = latest;
    if (!commits.findLast(({ id }) => id === seen))
      updateSavedKey(key, { seen: lastSeenBy(lab.savedKey, commits), opened: [], read: undefined });
    // The past has no seals, so a toast over it couldn't tell what to keep back.
    if (!lab.past.peek()) tell(lab, fresh, !screen);
  }, [commits, live]);

  const { sealed, unread } = briefingOf(lab);
  const waiting = sealed.length + unread.length;
  const title = `${waiting > 0 ? `(${waiting}) ` : ""}${lab.open.name} · Athanor`;
  useEffect(() => {
    document.title = title;
    return () => {
      document.title = "Athanor";
    };
  }, [title]);
  return null;
}
