import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { checkPermission } from "../../../core/engine/check.ts";
import { actsFor, presentAlchemists, stashesIn } from "../../../core/features/characters/present.ts";
import { doubtOf, obstacleToPlan, outlookOf, shortfallOf } from "../../../core/features/plans/outlook.ts";
import { editEntry, removeEntry } from "../../../core/features/plans/plans.ts";
import type { Plan } from "../../../core/features/plans/state.ts";
import { adjustPurse, giveCoin } from "../../../core/features/purses/purses.ts";
import type { Refusal } from "../../../core/forms/refusal.ts";
import { find } from "../../../core/state/register.ts";
import { useLab } from "../../client/lab.ts";
import { AskButton, SendButton } from "../../forms/buttons.tsx";

export function useWaitingFor(plan: Plan): Refusal | undefined {
  const { book, open } = useLab();
  return useMemo(() => obstacleToPlan(book, open, plan), [open, plan]);
}

function Stuck({ plan, refusal }: { plan: Plan; refusal: Refusal }): ComponentChildren {
  const { book, open, actor, formatter } = useLab();
  const { character } = plan;
  const [head] = plan.entries;
  const floorCp =
    head && refusal.code === "purse-floor"
      ? head.floorCp - shortfallOf(book, open, { ...plan, entries: [head] })
      : undefined;
  const isShort = refusal.remedy?.type === adjustPurse.type;
  const stash = stashesIn(open).find(({ purseCp }) => purseCp > 0);
  const remedy = refusal.remedy && { character, ...refusal.remedy };
  return (
    <div class="notice stack">
      <p>
        <b>The plan is stuck.</b> {refusal.detail}
      </p>
      {head && actsFor(open, actor, character) && (
        <div class="buttons">
          {isShort && stash && (
            <AskButton
              command={giveCoin.draft({
                character: stash.id,
                to: character,
                amountCp: Math.min(stash.purseCp, shortfallOf(book, open, plan)) || undefined,
              })}
              title="Take money from the stash"
              about={`It has ${formatter.money(stash.purseCp)}.`}
            />
          )}
          {remedy && !checkPermission(book, open, actor, remedy) && (
            <AskButton command={remedy} about={formatter.name(character)} />
          )}
          {floorCp !== undefined && (floorCp >= 0 || open.settings.debt === "allow") && (
            <SendButton command={editEntry.build({ entry: head.id, floorCp })}>
              {floorCp < 0
                ? `Go ${formatter.money(-floorCp)} into debt for it`
                : `Keep only ${formatter.money(floorCp)} in the purse`}
            </SendButton>
          )}
          <SendButton look="quiet" command={removeEntry.build({ entry: head.id })}>
            Skip this work
          </SendButton>
        </div>
      )}
    </div>
  );
}

function Ending({ plan: { character, entries } }: { plan: Plan }): ComponentChildren {
  const { book, open, formatter } = useLab();
  const { doneAt: end, runsShort, doubtful } = useMemo(() => outlookOf(book, open, character, open.plansAt), [open]);
  if (doubtful) return <small class="harm">The plan may get stuck. {doubtOf(doubtful)}</small>;
  if (runsShort)
    return (
      <small class="harm">
        It will be short of {runsShort}
        {end !== undefined && ` by ${formatter.date(end)}`}, and the rest will wait.
      </small>
    );
  if (end === undefined) return <small>The table can't know yet when it will all be done.</small>;
  const sooner = entries.some(({ until }) => until !== "done") ? ", or sooner" : "";
  const sharing = book.slots(open) !== null && presentAlchemists(open).length > 1;
  return (
    <small>
      It will all be done on {formatter.moment(end)}
      {sooner}
      {sharing && ", if there is always a vessel free"}.
    </small>
  );
}

/** Why a plan waits, and what would mend that, or else when it will be done. */
export function Standing({ plan }: { plan: Plan }): ComponentChildren {
  const { open } = useLab();
  const refusal = useWaitingFor(plan);
  if (refusal && !refusal.temporary) return <Stuck plan={plan} refusal={refusal} />;
  const atWork = Object.values(open.activities).some(
    (work) => !find(open.paused, work.id) && [work.character, ...work.helpers].includes(plan.character),
  );
  const usual = refusal?.code === "character-busy" || refusal?.code === "result-awaited";
  return (
    <>
      {refusal && !(usual && atWork) && <small>The plan waits. {refusal.detail}</small>}
      {(!refusal || (usual && atWork)) && <Ending plan={plan} />}
    </>
  );
}
