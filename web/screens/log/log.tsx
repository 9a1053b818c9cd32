import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { describe, formatterOf } from "../../../core/engine/formatter.ts";
import { rewindTarget } from "../../../core/engine/rewind.ts";
import { isUndoable, voidedIn } from "../../../core/engine/voiding.ts";
import { addNote } from "../../../core/features/notes/notes.ts";
import { revealSecret } from "../../../core/features/overrides/overrides.ts";
import { LIMITS } from "../../../core/forms/limits.ts";
import type { Commit } from "../../../core/state/commit.ts";
import { rollKey } from "../../../core/stored/verify.ts";
import { useLab } from "../../client/lab.ts";
import { pathTo } from "../../client/links.ts";
import { isMidRoll, isResult } from "../../client/news.ts";
import { AskButton } from "../../forms/buttons.tsx";
import { Tick } from "../../forms/controls.tsx";
import { showInLab } from "../../forms/dialogs.tsx";
import { Details } from "../../ui/details.tsx";
import { Icon } from "../../ui/icon.tsx";
import { idOf, LongList } from "../../ui/long-list.tsx";
import { Fault, useLoaded } from "../../ui/on-demand.tsx";
import { Empty, Section } from "../../ui/section.tsx";
import { Downloads } from "./downloads.tsx";
import { Emblem } from "./emblem.tsx";
import { Entry } from "./entry.tsx";
import { type Filter, LogSearch } from "./filter.ts";
import { Filters } from "./filters.tsx";
import { Plot } from "./plot.tsx";
import { Proof, verified, whatReallyHappened } from "./proof.tsx";
import { Undo } from "./undo.tsx";
import "./journal.css";

/** On a phone they would push the log off the screen. */
const ROOM_FOR_CHARTS = matchMedia("(width >= 56rem)").matches;

function Reveal({ commit }: { commit: Commit }): ComponentChildren {
  const { formatter } = useLab();
  const lines = commit.events.flatMap(
    (event) =>
      (event.audience === "referee" && describe(event, formatter)?.replace(/\s+/g, " ").slice(0, LIMITS.noteLength)) ||
      [],
  );
  return (
    <div class="buttons offers">
      <AskButton look="quiet" command={revealSecret.draft({ lines: lines.slice(0, 100) })} />
    </div>
  );
}

function UndoButton({ kept }: { kept: Commit }): ComponentChildren {
  const lab = useLab();
  return (
    <button
      type="button"
      class="round"
      aria-label="Undo from here"
      title="Undo from here"
      onClick={() => showInLab(lab, "Undo", <Undo kept={kept} />)}
    >
      <Icon name="undo" />
    </button>
  );
}

export function Log(): ComponentChildren {
  const lab = useLab();
  const { id, book, stream, savedKey } = lab;
  const own = stream.commits.value;
  const { at } = useLocation().query;
  const [filter, setFilter] = useState<Filter>({ text: "" });
  const [checking, setChecking] = useState(false);
  const [unmasked, setUnmasked] = useState(false);
  const really = useLoaded(async () => (unmasked ? whatReallyHappened(lab, own) : undefined), [unmasked, own]);
  const log = (unmasked && really.value) || own;
  const voided = useMemo(() => (log === own ? lab.voided : voidedIn(book, log)), [log]);
  const verifier = useMemo(() => (checking ? verified(log) : undefined), [checking, log]);
  // By today's names, wherever the slider stands.
  const search = useMemo(() => new LogSearch(log, formatterOf(book, (stream.view.value ?? lab.view).open)), [log]);
  const matching = useMemo(() => {
    const found = search.matching(filter);
    // A result tells its own dice, so the asking for each is left out unless it is looked for.
    const isSpent = (commit: Commit): boolean => isMidRoll(commit) && commit !== log.at(-1) && commit.id !== at;
    return found === log && !checking ? log.filter((commit) => !isSpent(commit)) : found;
  }, [search, filter, checking, at]);
  // From the end, where all that is drawn is likely to be.
  const placeOf = (commit: Commit | undefined): number => log.findLastIndex(({ id }) => id === commit?.id);
  const reached = lab.past.value && placeOf(own[lab.past.value.count - 1]);
  const entries = useMemo(() => {
    const later = new Set<Commit>(reached === undefined ? [] : log.slice(reached + 1));
    return (later.size > 0 ? matching.filter((commit) => !later.has(commit)) : matching).toReversed();
  }, [matching, reached]);
  const sought = at ? log.findLast(({ id }) => id === at) : undefined;

  /** An undo is dated by where it leaves the clock, which may be still to come. */
  function datedAbove(place: number): Commit | undefined {
    const above = entries[place - 1];
    return above && rewindTarget(above) ? datedAbove(place - 1) : above;
  }

  function entryFor(commit: Commit, place: number): ComponentChildren {
    const isVoid = voided.has(commit.id);
    const kept = savedKey.role === "referee" && !isVoid && isUndoable(book, commit) && log[placeOf(commit) - 1];
    const date = lab.formatter.date(commit.gameTime);
    const above = datedAbove(place);
    return (
      <>
        {!rewindTarget(commit) && (!above || lab.formatter.date(above.gameTime) !== date) && (
          <h3 class="ruled">{date}</h3>
        )}
        <div class="emblem">
          <Emblem commit={commit} />
        </div>
        <Entry
          foldsDice={!checking && filter.topic !== "dice"}
          commit={commit}
          log={isResult(book, commit) ? log : undefined}
          voided={isVoid}
          markOf={verifier && ((roll) => verifier.standings.get(rollKey(roll)))}
          tools={kept && !rewindTarget(commit) && <UndoButton kept={kept} />}
          secretTools={lab.isReferee && <Reveal commit={commit} />}
        />
      </>
    );
  }

  return (
    <>
      {sought && (
        <Section
          title="The result"
          tools={
            <a class="button" href={pathTo(id, "log")}>
              Close
            </a>
          }
        >
          <Entry commit={sought} log={log} voided={voided.has(sought.id)} marked foldsDice />
        </Section>
      )}
      {lab.actor.role !== "spectator" && (
        <div class="buttons">
          <AskButton command={addNote.draft()} />
        </div>
      )}
      <div class="log-tools">
        <Filters log={log} filter={filter} onChange={setFilter} unfolded={ROOM_FOR_CHARTS} />
        <Details summary="Charts" wanted={ROOM_FOR_CHARTS}>
          <Plot log={log} voided={voided} />
        </Details>
        <Details summary="Check the dice">
          <Proof verifier={verifier} onCheck={() => setChecking(true)} />
        </Details>
        <Details summary="Download">
          <Downloads />
        </Details>
        {savedKey.role !== "referee" && stream.view.value?.open.publishedThrough && (
          <Tick checked={unmasked} onChange={setUnmasked}>
            Show what really happened
          </Tick>
        )}
        <Fault>{really.fault}</Fault>
      </div>
      <section class="journal" aria-label="The log">
        <h2 class="unseen">The log</h2>
        <div class="ledger">
          <LongList key={JSON.stringify(filter)} items={entries} keyOf={idOf} batch={10}>
            {entryFor}
          </LongList>
        </div>
        {entries.length === 0 && <Empty>Nothing in the log matches.</Empty>}
      </section>
    </>
  );
}
