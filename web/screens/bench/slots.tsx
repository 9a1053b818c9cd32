import type { ComponentChildren } from "preact";
import type { Activity } from "../../../core/features/bench/state.ts";
import { actsFor } from "../../../core/features/characters/characters.ts";
import { advanceToNext } from "../../../core/features/clock/clock.ts";
import { OVERRIDES } from "../../../core/features/overrides/overrides.ts";
import { find } from "../../../core/state/register.ts";
import { formatMoment, formatWait } from "../../../core/text/time.ts";
import { counted, listed } from "../../../core/text/words.ts";
import { Vessel } from "../../art/vessel.tsx";
import { useLab } from "../../client/lab.ts";
import { pushObstacle, startPush } from "../../client/push.ts";
import { Offers, SendButton } from "../../forms/buttons.tsx";
import { showInLab } from "../../forms/command-form.tsx";
import { Action } from "../../ui/action.tsx";
import { Icon } from "../../ui/icon.tsx";
import { idOf, LongList } from "../../ui/long-list.tsx";
import { onDemand } from "../../ui/on-demand.tsx";
import { Secret } from "../../ui/secret.tsx";
import { Section } from "../../ui/section.tsx";
import { toast } from "../../ui/toast.tsx";
import { canStartWork, startWork } from "./start-work.tsx";

const Advance = onDemand(async () => (await import("../referee/advance.tsx")).Advance);

const MOST_EMPTY_SHOWN = 6;

function Countdown({ from, to, what }: { from: number; to: number; what: string }): ComponentChildren {
  const { gameTime, open } = useLab();
  const left = to - gameTime;
  const { rate } = open.clock;
  return (
    <div class="countdown">
      <progress max={Math.max(1, to - from)} value={gameTime - from} aria-label={what} />
      <p>
        {what} {left > 0 ? <b>in {formatWait(left)}</b> : <b>now</b>}, on {formatMoment(to)}
        {left > 0 && rate > 0 && rate !== 1 && <small> ({realWait(left / rate)} of real time)</small>}
      </p>
    </div>
  );
}

function realWait(seconds: number): string {
  return seconds < 60 ? "under a minute" : formatWait(seconds);
}

function Work({ activity }: { activity: Activity }): ComponentChildren {
  const { pages, view, formatter, isReferee } = useLab();
  const { id, title, character, helpers, phase, phaseAt, dueAt, endsAt } = activity;
  const awaitsRoll = Object.values(view.open.waits).some((wait) => wait.activity === id);
  const setAside = Object.values(view.open.setAside).some(
    ({ timer }) => timer.subject === id && timer.beat === activity.beat,
  );
  const secretDue = view.secret && find(view.secret.dueAt, id);
  return (
    <article class="card slot" aria-label={title}>
      <Vessel holding={id} />
      <div>
        <p class="kicker">{listed([character, ...helpers].map(formatter.name))}</p>
        <h3>{title}</h3>
        <p>{awaitsRoll ? "Waiting for a roll" : setAside ? "Set aside for the referee" : phase}.</p>
        {dueAt !== null && !setAside && (
          <Countdown from={phaseAt} to={dueAt} what={dueAt === endsAt ? "Done" : "This part ends"} />
        )}
        {endsAt !== null && endsAt !== dueAt && <p class="soft">All done on {formatMoment(endsAt)}.</p>}
        {secretDue !== undefined && (
          <Secret label="When it ends">
            <Countdown from={phaseAt} to={secretDue} what="Done" />
          </Secret>
        )}
      </div>
      <div class="whole stack">
        {pages.WorkDetails && <pages.WorkDetails {...view} activity={activity} />}
        <Offers on={id} about={title} />
        {isReferee && (
          <details>
            <summary>Override{view.secret && find(view.secret.inHand, id) && ": its dice are in your hand"}</summary>
            <Offers on={id} place={OVERRIDES} about={title} />
          </details>
        )}
      </div>
    </article>
  );
}

function EmptySlot(): ComponentChildren {
  const lab = useLab();
  const content = (text: string): ComponentChildren => [<Vessel key="vessel" />, <span key="text">{text}</span>];
  return canStartWork(lab) ? (
    <button type="button" class="slot vacant" onClick={() => startWork(lab)}>
      {content("Start work")}
    </button>
  ) : (
    <div class="slot vacant">{content("An empty vessel")}</div>
  );
}

/** One tap, offered while there is work to wait for. */
function TellMe(): ComponentChildren {
  const lab = useLab();
  const waiting = Object.values(lab.open.activities).some(({ character }) => actsFor(lab.open, lab.actor, character));
  if (!waiting || lab.savedKey.push || pushObstacle()) return null;
  async function start(): Promise<void> {
    await startPush(lab, { scope: lab.isReferee ? "all" : "mine", audience: "table" });
    toast("This device will be told. The bell has more choices.");
  }
  return (
    <Action look="quiet" onPress={start}>
      <Icon name="bell" />
      Tell me when it's done
    </Action>
  );
}

export function Slots(): ComponentChildren {
  const lab = useLab();
  const { book, open, isReferee } = lab;
  const activities = Object.values(open.activities);
  const slots = book.slots(open);
  const empty = slots === null ? 1 : Math.max(0, slots - activities.length);
  const clock = isReferee && activities.length > 0 && (
    <>
      <SendButton command={advanceToNext.build({})} />
      <button type="button" onClick={() => showInLab(lab, "Advance the clock", <Advance />)}>
        Advance…
      </button>
    </>
  );
  return (
    <Section title="On the bench" tools={clock}>
      <div class="cards roomy">
        <LongList items={activities} keyOf={idOf}>
          {(activity) => <Work activity={activity} />}
        </LongList>
        {Array.from({ length: Math.min(empty, MOST_EMPTY_SHOWN) }, (_, index) => (
          <EmptySlot key={index} />
        ))}
      </div>
      {!isReferee && activities.length > 0 && open.clock.rate === 0 && (
        <p class="soft">The clock is paused: time passes when the referee moves it.</p>
      )}
      <div class="buttons">
        <TellMe />
      </div>
      {empty > MOST_EMPTY_SHOWN && <p class="soft">And {counted(empty - MOST_EMPTY_SHOWN, "more empty vessel")}.</p>}
    </Section>
  );
}
