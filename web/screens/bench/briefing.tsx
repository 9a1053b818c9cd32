import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { describe } from "../../../core/engine/formatter.ts";
import { newsIn } from "../../../core/engine/news.ts";
import { rewindTarget } from "../../../core/engine/rewind.ts";
import type { Activity } from "../../../core/features/bench/state.ts";
import { actsFor, presentAlchemists } from "../../../core/features/characters/present.ts";
import type { Character } from "../../../core/features/characters/state.ts";
import { conditionEnded, conditionGained } from "../../../core/features/conditions/conditions.ts";
import { announced } from "../../../core/features/inbox/inbox.ts";
import { addNote, noteAdded } from "../../../core/features/notes/notes.ts";
import { livePlans } from "../../../core/features/plans/judging.ts";
import { lotAdded, lotHanded } from "../../../core/features/stores/lots.ts";
import type { LabEvent } from "../../../core/state/commit.ts";
import { entriesOf, find } from "../../../core/state/register.ts";
import { DAY } from "../../../core/text/time.ts";
import { counted, formatNumber, listed } from "../../../core/text/words.ts";
import { lookOf } from "../../art/looks.ts";
import { Thing, WaxSeal } from "../../art/thing.tsx";
import { briefingOf, markRead } from "../../client/briefing.ts";
import { type Lab, useLab } from "../../client/lab.ts";
import { pathTo } from "../../client/links.ts";
import { lookOfLot } from "../../client/looks.ts";
import { bundled, type Finished, isFinished, latelyFor, type Tiding } from "../../client/tidings.ts";
import { AskButton } from "../../forms/buttons.tsx";
import { Icon } from "../../ui/icon.tsx";
import { onDemand } from "../../ui/on-demand.tsx";
import { showAll, showResult, showSummary } from "./show-result.tsx";
import { canStartWork, startWork } from "./start-work.tsx";

const Unheard = onDemand(async () => (await import("../notices/unheard.tsx")).Unheard);

const StuckRow = onDemand(async () => (await import("../plans/plan.tsx")).StuckRow);
const SpoilingRow = onDemand(async () => (await import("./spoiling-row.tsx")).SpoilingRow);
const SummaryRow = onDemand(async () => (await import("./summary-row.tsx")).SummaryRow);

const MOST_STUCK = 3;
const MOST_SEALED = 2;
const MOST_IDLE = 3;
const MOST_SAID = 4;
const UNREAD_AT_A_TIME = 5;
/** With fewer rows than this, what happened lately makes up the number. */
const LEAST_ROWS = 4;
const LEAST_FOR_A_SPECTATOR = 6;

function SealedRow({ finished }: { finished: Finished }): ComponentChildren {
  const lab = useLab();
  const { work, alongWith } = finished;
  return (
    <li>
      <button
        type="button"
        class="tiding"
        onClick={() => (alongWith ? showSummary(lab, alongWith) : showResult(lab, finished, "sealed"))}
      >
        <WaxSeal />
        <span>
          <b>{lab.formatter.name(work.character)}'s work is finished.</b>
          <small class="wax">
            {alongWith ? `${counted(alongWith.length, "piece")} of work` : work.title} · still sealed
          </small>
        </span>
      </button>
    </li>
  );
}

function pictureOf({ book, pages, open }: Lab, { commit, events, work }: Tiding): ComponentChildren {
  const [first] = events;
  const added = (work ? commit.events : events).find(lotAdded.is);
  if (events.some((event) => newsIn(book, event) === "disaster"))
    return (
      <span class="harm">
        <Icon name="harm" />
      </span>
    );
  if (added) return <Thing look={lookOfLot(pages, open, { ...added, id: added.lot })} />;
  if (work || !first) return <Icon name="bench" />;
  if (lotHanded.is(first)) {
    const lot = find(open.lots, first.lot);
    return <Thing look={lot ? lookOfLot(pages, open, lot) : lookOf(first.name, "pouch")} />;
  }
  if (conditionEnded.is(first) || conditionGained.is(first)) return <Icon name="time" />;
  return <Icon name={"recipe" in first || "opus" in first ? "grimoire" : "log"} />;
}

function quotedIn({ formatter }: Lab, event: LabEvent): { text: string; from: string } | undefined {
  if (announced.is(event)) return { text: event.text, from: "From the referee" };
  return noteAdded.is(event)
    ? { text: event.text, from: `A note from ${formatter.name(event.seat ?? "")}` }
    : undefined;
}

function TidingRow({ tiding }: { tiding: Tiding }): ComponentChildren {
  const lab = useLab();
  const { commit, events, work } = tiding;
  const [first] = events;
  if (!first) return null;
  const quoted = quotedIn(lab, first);
  const headline = work ? { ...first, summary: "" } : first;
  const others = events.slice(1, MOST_SAID).map((event) => describe(event, lab.formatter));
  const rest = events.length > MOST_SAID ? ["The log has more."] : [];
  // Of finished work, a disaster matters more than the yield.
  const detail = work ? (others[0] ?? work.summary) : [...others, ...rest].join(" ");
  // An undo is dated by where it leaves the clock, which may be still to come.
  const date = !rewindTarget(commit) && lab.formatter.date(commit.gameTime);
  const content = (
    <>
      {pictureOf(lab, tiding)}
      <span>
        {quoted ? <i>“{quoted.text}”</i> : <span>{describe(headline, lab.formatter)}</span>}
        <small>{[date, quoted?.from, detail].filter(Boolean).join(" · ")}</small>
      </span>
    </>
  );
  return (
    <li>
      {isFinished(tiding) ? (
        <button type="button" class="tiding" onClick={() => showResult(lab, tiding, "open")}>
          {content}
        </button>
      ) : (
        <a class="tiding" href={`${pathTo(lab.id, "log")}?at=${commit.id}`}>
          {content}
        </a>
      )}
    </li>
  );
}

/** Apart from its row, since it follows the clock. */
function IdleFor({ since }: { since: number }): ComponentChildren {
  const days = Math.floor((useLab().gameTime - since) / DAY);
  return days > 0 && <small>For {counted(days, "day")} now</small>;
}

function IdleRow({ idle }: { idle: readonly Character[] }): ComponentChildren {
  const lab = useLab();
  const [only, second] = idle;
  const names = idle.slice(0, MOST_IDLE).map(({ name }) => name);
  const others = idle.length > MOST_IDLE ? [counted(idle.length - MOST_IDLE, "other")] : [];
  const { reader, sealed } = briefingOf(lab);
  const last = second ? undefined : reader.tidings.findLast(({ work }) => work?.character === only?.id);
  return (
    <li class="tiding">
      <Icon name="time" />
      <span>
        {listed([...names, ...others])} {second ? "are" : "is"} standing idle.
        {last && <IdleFor since={last.commit.gameTime} />}
      </span>
      {sealed.length > 0 && canStartWork(lab) && (
        <button type="button" onClick={() => startWork(lab, second ? undefined : only?.id)}>
          Start work
        </button>
      )}
    </li>
  );
}

function UnderWayRow({ activity: { character, title, errand } }: { activity: Activity }): ComponentChildren {
  const { formatter, open, isReferee } = useLab();
  const paused = open.clock.rate === 0 && (isReferee ? "The clock is paused" : "The referee moves the clock");
  return (
    <li class="tiding">
      <Icon name="bench" />
      <span>
        {formatter.name(character)} {errand ? "is out and about." : "has work on the fire."}
        <small>{[title, paused].filter(Boolean).join(" · ")}</small>
      </span>
    </li>
  );
}

/** Someone whose work is still under wax has that to do first. */
function idleIn({ open, actor }: Lab, sealed: readonly Finished[]): Character[] {
  const occupied = new Set([
    ...Object.values(open.activities).flatMap(({ character, helpers }) => [character, ...helpers]),
    ...Object.values(open.waits).map(({ character }) => character),
    ...sealed.map(({ work }) => work.character),
    ...Object.keys(open.away),
    ...Object.values(open.plans).map(({ character, entries }) => entries[0] && character),
  ]);
  return presentAlchemists(open).filter(({ id }) => !occupied.has(id) && actsFor(open, actor, id));
}

/** All that touches this seat, and then what happened lately, so that it is never empty. */
export function Briefing(): ComponentChildren {
  const lab = useLab();
  const { id, actor, savedKey, view, open, isReferee } = lab;
  const { reader, ...waiting } = briefingOf(lab);
  const [sealed, unread] = [bundled(waiting.sealed), bundled(waiting.unread)];
  const stuck = livePlans(open).filter(({ character, stuckOn }) => stuckOn && actsFor(open, actor, character));
  const underWax = new Set(
    waiting.sealed.flatMap(({ commit }) => commit.events.filter(lotAdded.is).map(({ lot }) => lot)),
  );
  const perishable = entriesOf(open.lots).filter(
    (lot) => lot.spoilsAt !== undefined && !lot.spoiled && !underWax.has(lot.id) && actsFor(open, actor, lot.character),
  );
  const [mostUnread, setMostUnread] = useState(UNREAD_AT_A_TIME);
  const watching = actor.role === "spectator";
  const decisions = isReferee ? Object.keys(view.secret?.decisions ?? {}).length : 0;
  const idle = idleIn(lab, sealed);
  const isNew = sealed.length + unread.length + decisions > 0;
  const rows = Math.min(sealed.length, MOST_SEALED) + unread.length + Math.sign(decisions) + Math.sign(idle.length);
  // In a lab with little news this goes through much of the log, which a free roll needn't set off.
  const lately = useMemo(
    () =>
      latelyFor(reader, [...waiting.sealed, ...waiting.unread], (watching ? LEAST_FOR_A_SPECTATOR : LEAST_ROWS) - rows),
    [reader.tidings, open, savedKey, rows, watching],
  );
  const isBare = rows + lately.length === 0;
  // A player is shown their own work. Anyone else's is told only where there is nothing else to tell.
  const underWay = Object.values(open.activities).findLast(
    ({ character }) => isBare || (!isReferee && actsFor(open, actor, character)),
  );
  const title = isNew ? "While you were away" : "Lately";
  const rowFor = (tiding: Tiding): ComponentChildren =>
    tiding.alongWith ? (
      <SummaryRow key={tiding.commit.id} works={tiding.alongWith} />
    ) : (
      <TidingRow key={tiding.commit.id} tiding={tiding} />
    );
  return (
    <section class="card briefing" aria-label={title}>
      <h2 class="ruled">{title}</h2>
      {(isReferee || (!watching && (savedKey.push || savedKey.pushWish))) && <Unheard />}
      <ul>
        {decisions > 0 && (
          <li>
            <a class="tiding" href={pathTo(id, "referee")}>
              <span class="veil">
                <Icon name="referee" />
              </span>
              <span>
                <b>{counted(decisions, "decision")} for you</b>
                <small class="veil">Play goes on meanwhile</small>
              </span>
            </a>
          </li>
        )}
        {sealed.slice(0, MOST_SEALED).map((finished) => (
          <SealedRow key={finished.commit.id} finished={finished} />
        ))}
        {sealed.length > 1 && (
          <li class="tiding">
            <WaxSeal />
            <span>{formatNumber(waiting.sealed.length)} seals to break</span>
            <button type="button" onClick={() => showAll(lab, waiting.sealed)}>
              Open all
            </button>
          </li>
        )}
        {stuck.slice(0, MOST_STUCK).map((plan) => (
          <StuckRow key={plan.character} plan={plan} />
        ))}
        {unread.slice(-mostUnread).reverse().map(rowFor)}
        {perishable.length > 0 && <SpoilingRow lots={perishable} />}
        {underWay && <UnderWayRow activity={underWay} />}
        {idle.length > 0 && <IdleRow idle={idle} />}
        {!isNew && lately.map(rowFor)}
        {isBare && !underWay && <li class="tiding soft">All is quiet. No work has been finished here yet.</li>}
      </ul>
      {isNew && lately.length > 0 && (
        <>
          <h3 class="kicker">Lately</h3>
          <ul>{lately.map(rowFor)}</ul>
        </>
      )}
      {!watching && (
        <div class="buttons">
          {unread.length > mostUnread && (
            <button type="button" class="quiet" onClick={() => setMostUnread(mostUnread + 4 * UNREAD_AT_A_TIME)}>
              Show earlier news
            </button>
          )}
          {unread.length > 0 && (
            <button type="button" class="quiet" onClick={() => markRead(lab)}>
              Mark as read
            </button>
          )}
          <AskButton look="quiet" command={addNote.draft()} />
        </div>
      )}
    </section>
  );
}
