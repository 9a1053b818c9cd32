import type { ComponentChildren } from "preact";
import { rewindTarget } from "../../../core/engine/rewind.ts";
import type { Commit } from "../../../core/state/commit.ts";
import { counted } from "../../../core/text/words.ts";
import { gathering } from "../../client/gathering.ts";
import { useLab } from "../../client/lab.ts";
import { pathTo } from "../../client/links.ts";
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

const resultsOf = gathering(({ book }, commits) =>
  commits.filter((commit) => isResult(book, commit) && !rewindTarget(commit)),
);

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
