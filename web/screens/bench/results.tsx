import type { ComponentChildren } from "preact";
import { rewindTarget } from "../../../core/engine/rewind.ts";
import type { Rulebook } from "../../../core/engine/rulebook.ts";
import type { Commit } from "../../../core/state/commit.ts";
import { counted } from "../../../core/text/words.ts";
import { type Lab, useLab } from "../../client/lab.ts";
import { pathTo } from "../../client/links.ts";
import { logReader } from "../../client/log-reader.ts";
import { isResult, unreadIn } from "../../client/news.ts";
import { updateSavedKey } from "../../client/saved-keys.ts";
import { Section } from "../../ui/section.tsx";
import { Entry } from "../log/entry.tsx";

const MOST_UNREAD = 6;
const MOST_READ = 3;

function Entries({ commits }: { commits: readonly Commit[] }): ComponentChildren {
  const log = useLab().stream.commits.value;
  return (
    <div class="cards roomy">
      {commits.map((commit) => (
        <Entry key={commit.id} commit={commit} log={log} />
      ))}
    </div>
  );
}

export function UnreadResults(): ComponentChildren {
  const lab = useLab();
  const { id, savedKey, stream } = lab;
  const commits = stream.commits.value;
  const unread = unreadIn(lab);
  if (unread.length === 0) return null;
  const markRead = (
    <button type="button" onClick={() => updateSavedKey(savedKey.key, { seen: commits.at(-1)?.id })}>
      Mark as read
    </button>
  );
  return (
    <Section title="While you were away" tools={markRead}>
      <Entries commits={unread.slice(-MOST_UNREAD).reverse()} />
      {unread.length > MOST_UNREAD && (
        <a href={pathTo(id, "log")}>And {counted(unread.length - MOST_UNREAD, "earlier result")} in the log</a>
      )}
    </Section>
  );
}

function resultsAmong(book: Rulebook, commits: readonly Commit[]): Commit[] {
  return commits.filter((commit) => isResult(book, commit) && !rewindTarget(commit));
}

/** Kept for as long as the lab is open, so that coming back to the Bench reads only what is new. */
const resultReaders = new WeakMap<Lab, (log: readonly Commit[], basis: unknown) => Commit[]>();

function resultsOf(lab: Lab): Commit[] {
  const read =
    resultReaders.get(lab) ??
    logReader<Commit, Commit[]>(
      (log) => resultsAmong(lab.book, log),
      (results, commits) => results.concat(resultsAmong(lab.book, commits)),
    );
  resultReaders.set(lab, read);
  return read(lab.played, lab.voided);
}

export function LatestResults(): ComponentChildren {
  const lab = useLab();
  const unread = new Set(unreadIn(lab));
  const latest = resultsOf(lab)
    .slice(-MOST_READ - unread.size)
    .filter((commit) => !unread.has(commit))
    .slice(-MOST_READ)
    .reverse();
  if (latest.length === 0) return null;
  return (
    <Section title="Lately finished">
      <Entries commits={latest} />
    </Section>
  );
}
