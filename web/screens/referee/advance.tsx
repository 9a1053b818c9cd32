import type { ComponentChildren } from "preact";
import { timersOf } from "../../../core/engine/timers.ts";
import { advanceClock } from "../../../core/features/clock/clock.ts";
import type { Draft } from "../../../core/forms/field.ts";
import { find } from "../../../core/state/register.ts";
import { formatMoment } from "../../../core/text/time.ts";
import { counted } from "../../../core/text/words.ts";
import { type Lab, useLab } from "../../client/lab.ts";
import { CommandForm } from "../../forms/command-form.tsx";
import { closeDialog } from "../../ui/dialog.tsx";
import { Facts } from "../../ui/facts.tsx";
import { Secret } from "../../ui/secret.tsx";

const MOST_SHOWN = 20;

/** What is known to fall due. Work that goes on to another phase can fall due again on the way. */
export function dueWithin(
  { book, view: { open, secret }, gameTime, formatter }: Lab,
  seconds: number,
): { label: string; text: string; hidden: boolean }[] {
  const until = Math.max(gameTime, open.clock.gameTime) + seconds;
  const timers = secret ? timersOf(book, { open, secret }).filter(({ due }) => due <= until) : [];
  return timers.map(({ subject, due }) => {
    const changing = find(open.lots, subject)?.name ?? find(open.repairs, subject)?.cause;
    const label =
      find(open.activities, subject)?.title ??
      (changing ? `${changing}: its time is up` : `A condition of ${formatter.name(subject)}'s ends`);
    return { label, text: formatMoment(due), hidden: !!secret && find(secret.dueAt, subject) !== undefined };
  });
}

function Preview({ seconds }: Draft): ComponentChildren {
  const lab = useLab();
  if (typeof seconds !== "number") return null;
  const due = dueWithin(lab, seconds);
  const known = due.filter(({ hidden }) => !hidden);
  return (
    <section class="forecast" aria-label="On the way">
      <p>
        It will be {formatMoment(Math.max(lab.gameTime, lab.open.clock.gameTime) + seconds)}.{" "}
        {known.length > 0 ? "On the way:" : "Nothing that the table knows of falls due."}
      </p>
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
      {known.length > 0 && <small>Work that moves on to another part may end on the way too.</small>}
    </section>
  );
}

export function Advance({ seconds }: { seconds?: number }): ComponentChildren {
  return (
    <CommandForm
      command={advanceClock.draft({ seconds })}
      onDone={closeDialog}
      preview={(draft) => <Preview {...draft} />}
    />
  );
}
