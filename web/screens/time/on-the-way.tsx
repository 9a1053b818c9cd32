import type { ComponentChildren } from "preact";
import { timerKind, timersOf } from "../../../core/engine/timers.ts";
import { hasPlans } from "../../../core/features/bench/starting.ts";
import type { Fact } from "../../../core/forms/forecast.ts";
import { find } from "../../../core/state/register.ts";
import { counted } from "../../../core/text/words.ts";
import { type Lab, useLab } from "../../client/lab.ts";
import { Tiles } from "../../forms/tiles.tsx";
import { Facts } from "../../ui/facts.tsx";
import { Secret } from "../../ui/secret.tsx";
import { Prospects } from "./prospects.tsx";

const MOST_SHOWN = 20;

const KINDS_OF_TIME = [
  { value: false, label: "Downtime", note: "Work and plans go on" },
  { value: true, label: "Adventure", note: "Everyone is away" },
];

/** What is known to fall due. Work that goes on to another phase can fall due again on the way. */
function dueBy(
  { book, formatter, view: { open, secret } }: Lab,
  until: number,
  adventure: boolean,
): (Fact & { hidden: boolean })[] {
  if (!secret) return [];
  return timersOf(book, { open, secret })
    .filter(({ subject, due }) => due <= until && !(adventure && find(open.activities, subject)?.supervised))
    .map((timer) => ({
      label: timerKind(book, timer).title(open, timer.subject),
      text: formatter.moment(timer.due),
      hidden: find(secret.dueAt, timer.subject) !== undefined,
    }));
}

function Preview({ to, adventure }: { to: number; adventure: boolean }): ComponentChildren {
  const lab = useLab();
  const { gameTime: from, open, formatter } = lab;
  const due = dueBy(lab, to, adventure);
  const known = due.filter(({ hidden }) => !hidden);
  return (
    <section class="forecast" aria-label="On the way">
      {open.clock.gameTime > from && (
        <p class="notice">
          The clock is waiting for a roll, on its way to {formatter.moment(open.clock.gameTime)}. You needn't move it
          again to get there.
        </p>
      )}
      {Object.values(open.waits).some(({ holdsClock }) => !holdsClock) && (
        <p class="notice">
          A roll is still wanted, and the clock won't wait for it. It counts from when it is entered.
        </p>
      )}
      <p>
        It will be {formatter.moment(to)}.{" "}
        {adventure && "Work that needs someone at the bench will wait until then, and so will plans."}
      </p>
      {!adventure && hasPlans(lab.book) && <Prospects from={from} to={to} />}
      <p>{known.length > 0 ? "On the way:" : "Nothing that the table knows of falls due."}</p>
      <Facts facts={known.slice(0, MOST_SHOWN)} />
      {known.length > MOST_SHOWN && <small>And {counted(known.length - MOST_SHOWN, "more thing")}.</small>}
      {Object.keys(lab.view.secret?.dueAt ?? {}).length > 0 && (
        <Secret label="Work whose time is secret">
          {due.length === known.length ? (
            <p>None of it ends.</p>
          ) : (
            <Facts facts={due.filter(({ hidden }) => hidden).slice(0, MOST_SHOWN)} />
          )}
        </Secret>
      )}
      {open.settings.dice !== "server" && <small>The clock stops on the way for any real dice.</small>}
      {known.length > 0 && !adventure && <small>Work that follows on from this may end on the way too.</small>}
    </section>
  );
}

interface Props {
  /** The game time that the clock is to be moved to, once that is known. */
  to?: number;
  adventure: boolean;
  setAdventure(adventure: boolean): void;
}

/** Asks what sort of time is passing, and says what it will bring. */
export function OnTheWay({ to, adventure, setAdventure }: Props): ComponentChildren {
  return (
    <>
      <Tiles legend="What sort of time is it?" options={KINDS_OF_TIME} chosen={adventure} onChoose={setAdventure} />
      {to !== undefined && <Preview to={to} adventure={adventure} />}
    </>
  );
}
