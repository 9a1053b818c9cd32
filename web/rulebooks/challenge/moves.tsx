import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { chanceOf, meanOf } from "../../../core/dice/odds.ts";
import { check } from "../../../core/engine/check.ts";
import { act, attemptAt, endStepWarnings, fateWarnings, type Move } from "../../../core/rulebooks/challenge/actions.ts";
import { choicesIn, choose } from "../../../core/rulebooks/challenge/choices.ts";
import type { Advice } from "../../../core/rulebooks/challenge/coach/coach.ts";
import { describeChanges } from "../../../core/rulebooks/challenge/crucible.ts";
import { currentProject } from "../../../core/rulebooks/challenge/research.ts";
import { ACTIONS, DISCARDING, SLIPS } from "../../../core/rulebooks/challenge/tables.ts";
import type { ChallengeActivity, ChallengeOpen } from "../../../core/rulebooks/challenge/types.ts";
import type { Command } from "../../../core/state/state.ts";
import { capitalised, percent } from "../../../core/text/words.ts";
import { useLab } from "../../client/lab.ts";
import { Action } from "../../ui/action.tsx";

interface Option {
  /** What the coach calls it. */
  key: string;
  title: string;
  figure?: string;
  lines: string[];
  command: Command;
}

function stakesOf({ action, discard, research }: Move, project?: string): string {
  const { point, base, failure } = ACTIONS[action];
  if (!point)
    return research
      ? `End the work, for a point towards ${project}. Volatility adds to the check.`
      : "End the work, and improve one quality by 1.";
  const failing = failure ? describeChanges(failure) : `one quality worsens by ${SLIPS.cost}`;
  const price = discard
    ? `First Intensity to 0, ${describeChanges(DISCARDING)}. `
    : base
      ? `${describeChanges(base)}. `
      : "";
  return `${price}${describeChanges(point)} a point. On a failure, ${failing}.`;
}

function actionOption(open: ChallengeOpen, activity: ChallengeActivity, move: Move): Option {
  const { points, time, edge, dc } = attemptAt(open, activity, move);
  const [least, most] = [Math.min(...time.keys()), Math.max(...time.keys())];
  const spread = [...points].filter(([won]) => won > 0).sort(([a], [b]) => a - b);
  const name = ACTIONS[move.action].name;
  const overruns = move.action === "rubedo" ? 0 : chanceOf(time, (units) => units > activity.work.qualities.time);
  const takes = least === most ? `${least}` : `${least}–${most}, ${meanOf(time, Number)} on average`;
  return {
    key: move.discard ? "discard" : move.research ? "research" : move.action,
    title: move.discard ? `${name} afresh` : move.research ? "Research" : name,
    figure: percent(chanceOf(points, (won) => won > 0)),
    lines: [
      stakesOf(move, currentProject(open, activity.character)?.name),
      ...(move.action === "rubedo" ? endStepWarnings(activity.work, move) : []),
      `DC ${dc}${edge === "plain" ? "" : `, with ${edge}`}. ${move.action === "rubedo" ? "" : `Points ${spread.map(([won, chance]) => `${won}: ${percent(chance)}`).join(", ")}`}`,
      `Time ${takes}${move.action === "rubedo" ? ", outside the budget" : ""}${overruns > 0 && activity.work.terms.overrun === "void" ? `; ${percent(overruns)} to be void` : ""}.`,
    ],
    command: act.draft({ activity: activity.id, discard: false, research: false, ...move }),
  };
}

function optionsIn(open: ChallengeOpen, activity: ChallengeActivity): Option[] {
  const { work, character, id } = activity;
  if (work.stage.awaits !== "action") {
    return [...choicesIn(work)].map(([choice, changes]) => ({
      key: choice,
      title: capitalised(choice),
      lines: [describeChanges(changes) || "Take the points as they are"],
      command: choose.draft({ activity: id, choice }),
    }));
  }
  const afresh: Move[] = work.qualities.intensity > 0 ? [{ action: "nigredo", discard: true }] : [];
  const working: Move[] = [{ action: "nigredo" }, ...afresh, { action: "citrinitas" }, { action: "albedo" }];
  const research: Move[] = currentProject(open, character) ? [{ action: "rubedo", research: true }] : [];
  const moves: Move[] = [
    ...(work.qualities.time > 0 && !work.ruined ? working : []),
    { action: "rubedo" },
    ...research,
  ];
  return moves.map((move) => actionOption(open, activity, move));
}

/** Everyone sees the options. Only the alchemist's player, or the referee, can press them. */
export function Moves({
  open,
  activity,
  advice,
}: {
  open: ChallengeOpen;
  activity: ChallengeActivity;
  advice?: Advice;
}): ComponentChildren {
  const lab = useLab();
  const list = useRef<HTMLDivElement>(null);
  const sending = useRef(false);
  const best = Math.max(0, ...Object.values(advice?.options ?? {}));
  // Where stopping is as good as going on, it is better: it costs no more.
  const isBest = (key: string): boolean => best > 0 && best - (advice?.options[key] ?? 0) < 1e-6;
  async function play(command: Command): Promise<void> {
    // The options answer one question, so while one is on its way no other is sent.
    if (sending.current) return;
    const [board, pressed] = [list.current?.closest(".board"), document.activeElement];
    sending.current = true;
    await lab.send(command).finally(() => {
      sending.current = false;
    });
    // The button that was pressed may have gone with its question.
    requestAnimationFrame(
      () =>
        pressed?.isConnected ||
        board?.querySelector<HTMLElement>(".moves button, form button")?.focus({ preventScroll: true }),
    );
    // On a phone, the gauges and the card are above the fold.
    if (board && board.getBoundingClientRect().top < 0) board.scrollIntoView({ behavior: "smooth" });
  }
  const { work } = activity;
  const fateToCome = work.stage.awaits === "action" && work.qualities.time > 0;
  return (
    <>
      <div class="moves" ref={list}>
        {optionsIn(open, activity).map(({ key, title, figure, lines, command }) => {
          const chance = advice?.options[key];
          const advised = chance !== undefined && isBest(key) && (key === "rubedo" || !isBest("rubedo"));
          const look = advised ? `${key} advised` : key;
          const face = (
            <>
              <span class="spread">
                <b>{title}</b> {figure}
              </span>
              {lines.map((line) => (
                <small key={line}>{line}</small>
              ))}
              {chance !== undefined && (
                <span class="advice">
                  {advised ? "★ Best" : "Coach"}: {(chance * 100).toFixed(1)}% for the goal
                </span>
              )}
            </>
          );
          return check(lab.book, lab.view, lab.actor, command) ? (
            <button key={key} type="button" class={look} aria-disabled>
              {face}
            </button>
          ) : (
            <Action key={key} look={look} onPress={() => play(command)}>
              {face}
            </Action>
          );
        })}
      </div>
      {fateToCome &&
        fateWarnings(work).map((warning) => (
          <p key={warning} class="soft">
            {warning}
          </p>
        ))}
    </>
  );
}
