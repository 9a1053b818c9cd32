import { useEffect, useRef } from "preact/hooks";
import { describe } from "../../../core/engine/formatter.ts";
import { useLab } from "../../client/lab.ts";
import { pathTo } from "../../client/links.ts";
import { commitsAfter, isResult, resultsIn, unreadIn } from "../../client/news.ts";
import { updateSavedKey } from "../../client/saved-keys.ts";
import { toast } from "../../ui/toast.tsx";

/** Tells of results as they land, whichever screen is open: a toast, and a count in the tab's title. */
export function ResultNotifier(): null {
  const lab = useLab();
  const { book, savedKey } = lab;
  const commits = lab.stream.commits.value;
  const live = lab.stream.connection.value === "live";
  const told = useRef<string | undefined>(undefined);

  useEffect(() => {
    if (!live) return;
    const latest = commits.at(-1)?.id;
    const results = commitsAfter(commits, told.current).filter((commit) => isResult(book, commit));
    told.current = latest;
    // All that happened before a first visit is history, not news.
    if (!commits.findLast(({ id }) => id === savedKey.seen)) updateSavedKey(savedKey.key, { seen: latest });
    const [first] = results;
    if (!first) return;
    const sentences = resultsIn(book, first)
      .slice(0, 2)
      .flatMap((event) => describe(event, lab.formatter) ?? []);
    toast(
      results.length === 1 ? sentences.join(" ") : `${results.length} results are in.`,
      `${pathTo(lab.id, "log")}?at=${first.id}`,
    );
  }, [commits, live]);

  const unread = unreadIn(lab).length;
  const title = `${unread > 0 ? `(${unread}) ` : ""}${lab.open.name} · Athanor`;
  useEffect(() => {
    document.title = title;
    return () => {
      document.title = "Athanor";
    };
  }, [title]);
  return null;
}
