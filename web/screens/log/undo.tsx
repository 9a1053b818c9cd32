import type { ComponentChildren } from "preact";
import { rewind, rewoundForTable } from "../../../core/engine/rewind.ts";
import { decideUndo } from "../../../core/engine/undo.ts";
import { isUndoable, voidedIn } from "../../../core/engine/voiding.ts";
import type { Commit } from "../../../core/state/commit.ts";
import { find } from "../../../core/state/register.ts";
import { counted, listed } from "../../../core/text/words.ts";
import { type Lab, useLab } from "../../client/lab.ts";
import { isMidRoll } from "../../client/news.ts";
import { closeDialog } from "../../ui/dialog.tsx";
import { Form } from "../../ui/form.tsx";
import { Entry } from "./entry.tsx";

const MOST_SHOWN = 30;

function clockInWords({ formatter }: Lab, gameTime: number, [first]: readonly Commit[]): string {
  return first && gameTime > first.gameTime
    ? `The clock was on its way to ${formatter.moment(gameTime)}, and goes on from ${formatter.moment(first.gameTime)}. Work that is due on the way is rolled afresh at once, and it still stops for any real dice. To step in first, undo the move of the clock too.`
    : `The clock is paused at ${formatter.moment(gameTime)}.`;
}

/** What going back to a commit would void. It follows the log, so that nothing is undone unseen. */
export function Undo({ kept }: { kept: Commit }): ComponentChildren {
  const lab = useLab();
  const log = lab.stream.commits.value;
  const voided = voidedIn(lab.book, log);
  const decided = decideUndo(lab.book, lab.stream.view.value?.open ?? lab.open, log, kept.id);
  const last = decided.refusal ? kept : decided.value.kept;
  const lost = log
    .slice(log.findLastIndex(({ id }) => id === last.id) + 1)
    .filter((commit) => !voided.has(commit.id) && isUndoable(lab.book, commit));
  const back = decided.refusal ? undefined : decided.value.events.find(rewoundForTable.is);
  // A month's work would bury what players have done since, and they will want to be told of that.
  const settled = lost.filter((commit) => !isMidRoll(commit));
  const told = settled.length > 0 ? settled : lost;
  const byPlayers = told.filter(({ by }) => find(lab.open.seats, by)?.role === "player");
  const inOrder = told.length > MOST_SHOWN ? [...new Set([...byPlayers, ...told])] : told;
  const byReferees = told.slice(1).filter(({ by }) => find(lab.open.seats, by)?.role === "referee").length;
  const unshown = lost.length - Math.min(told.length, MOST_SHOWN);
  const players = [...new Set(byPlayers.map(({ by }) => lab.formatter.name(by ?? "")))];
  async function undo(): Promise<void> {
    lab.past.value = undefined;
    await lab.send(rewind.build({ to: kept.id }));
    closeDialog();
  }
  return (
    <Form
      action={`Undo ${counted(lost.length, "entry", "entries")}`}
      danger
      onSubmit={undo}
      obstacle={lost.length === 0 ? "There is no play to undo since then." : decided.refusal?.detail}
    >
      <p>
        {back
          ? `These are struck out of the log. ${clockInWords(lab, back.gameTime, lost)}`
          : "These are all secret, so the table won't know, and the clock goes on."}{" "}
        An undo can't itself be undone.
      </p>
      {players.length > 0 && lost.length > 1 && (
        <p class="notice">
          This takes back {counted(byPlayers.length, "thing")} done by {listed(players)}.
          {told.length > MOST_SHOWN && " Those are shown first."}
        </p>
      )}
      {byReferees > 0 && <p class="notice">It takes back {counted(byReferees, "later thing")} that a referee did.</p>}
      <div class="ledger">
        {inOrder.slice(0, MOST_SHOWN).map((commit) => (
          <Entry key={commit.id} commit={commit} />
        ))}
      </div>
      {unshown > 0 && (
        <p>
          And {counted(unshown, "more entry", "more entries")}
          {told.length <= MOST_SHOWN && ", for real dice on the way"}.
        </p>
      )}
    </Form>
  );
}
