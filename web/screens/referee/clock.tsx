import type { ComponentChildren } from "preact";
import { clockAdvanced } from "../../../core/engine/clock.ts";
import { sendPartyAway } from "../../../core/features/bench/away.ts";
import { presentAlchemists } from "../../../core/features/characters/present.ts";
import { advanceClock, advanceToNext, pauseClock, runClock } from "../../../core/features/clock/clock.ts";
import { find } from "../../../core/state/register.ts";
import { modulo } from "../../../core/text/calendar.ts";
import { DAWN, DAY, dayAt, formatRate, HOUR, MINUTE, MONTH, TURN, WEEK } from "../../../core/text/time.ts";
import { capitalised } from "../../../core/text/words.ts";
import { gathering } from "../../client/gathering.ts";
import { useLab } from "../../client/lab.ts";
import { AskButton, SendButton } from "../../forms/buttons.tsx";
import { showInLab } from "../../forms/dialogs.tsx";
import { Action } from "../../ui/action.tsx";
import { Icon } from "../../ui/icon.tsx";
import { onDemand } from "../../ui/on-demand.tsx";
import { Section } from "../../ui/section.tsx";
import { Advance } from "../time/advance.tsx";

const AdvanceToDate = onDemand(async () => (await import("../world/advance-to-date.tsx")).AdvanceToDate);

const SPANS = { "A turn": TURN, "An hour": HOUR, "A day": DAY, "A week": WEEK };
const RATES = [1, WEEK / DAY, DAY / HOUR, DAY / MINUTE];

function Now(): ComponentChildren {
  const { gameTime, open, formatter } = useLab();
  const { rate, heldAt } = open.clock;
  const pace = rate === 0 ? "Paused. Time passes when you move it." : `Running at ${formatRate(rate)}.`;
  const owed = open.clock.gameTime > gameTime;
  return (
    <div class="row now">
      <Icon name="time" />
      <p>
        <b>{formatter.moment(gameTime)}</b>
        <small>
          {heldAt === null
            ? pace
            : `Held here until a roll is entered. ${owed ? `Then it goes on by itself to ${formatter.moment(open.clock.gameTime)}.` : ""}`}
        </small>
      </p>
    </div>
  );
}

const Undo = onDemand(async () => (await import("../log/undo.tsx")).Undo);

const advancesIn = gathering((_lab, commits) => commits.filter(({ events }) => events.some(clockAdvanced.is)));

/** For an advance that set something off, which may have buried its entry in the log. */
function UndoAdvance(): ComponentChildren {
  const lab = useLab();
  const log = lab.stream.commits.value;
  const last = advancesIn(lab).at(-1);
  const place = last ? log.findLastIndex(({ id }) => id === last.id) : 0;
  const kept = log[place - 1];
  // What an advance sets off follows it at once, and is nobody's command.
  if (!kept || log[place + 1]?.by !== null) return null;
  return (
    <div class="buttons">
      <button type="button" class="quiet" onClick={() => showInLab(lab, "Undo", <Undo kept={kept} />)}>
        Undo the last advance…
      </button>
    </div>
  );
}

export function ClockControls(): ComponentChildren {
  const lab = useLab();
  const {
    calendar,
    clock: { rate },
  } = lab.open;
  const party = presentAlchemists(lab.open);
  const allAway = party.every(({ id }) => find(lab.open.away, id));
  // A day or more may be an adventure, and someone may have no work for it.
  async function advance(seconds?: number): Promise<void> {
    if (seconds && (seconds < DAY || party.length === 0)) await lab.send(advanceClock.build({ seconds }));
    else showInLab(lab, "Advance the clock", <Advance seconds={seconds} />);
  }
  return (
    <Section title="Clock" card>
      <div class="spread">
        <Now />
        {rate > 0 && <SendButton command={pauseClock.build({})}>Pause</SendButton>}
      </div>
      <SendButton look={lab.savedKey.unsaved ? undefined : "primary"} command={advanceToNext.build({})} />
      <fieldset class="spans">
        <legend>Or move it on by</legend>
        {Object.entries({ ...SPANS, [calendar ? "Thirty days" : "A month"]: MONTH }).map(([label, seconds]) => (
          <Action key={label} onPress={() => advance(seconds)}>
            {label}
          </Action>
        ))}
        <Action onPress={() => advance()}>Another span…</Action>
      </fieldset>
      <fieldset class="spans">
        <legend>Or move it on to</legend>
        <Action onPress={() => advance(DAY - modulo(lab.gameTime - DAWN, DAY))}>The next dawn</Action>
        {calendar ? (
          <button
            type="button"
            onClick={() =>
              showInLab(
                lab,
                "Advance to a date",
                <AdvanceToDate calendar={calendar} day={dayAt(calendar, lab.gameTime) + 1} />,
              )
            }
          >
            A date…
          </button>
        ) : null}
      </fieldset>
      {party.length > 0 && (
        <div class="spread">
          <small>
            {allAway
              ? "Everyone is away, so their work and their plans wait."
              : "Work and plans wait for anyone who is away."}
          </small>
          <SendButton command={sendPartyAway.build({ away: !allAway })} />
        </div>
      )}
      <UndoAdvance />
      <details>
        <summary>Let it run by itself</summary>
        <div class="stack">
          <small>Work then ends between games, with every page closed.</small>
          <div class="buttons">
            {RATES.map((offered) => (
              <SendButton key={offered} command={runClock.build({ rate: offered })}>
                {capitalised(formatRate(offered))}
              </SendButton>
            ))}
            <AskButton command={runClock.draft()}>Another rate…</AskButton>
          </div>
        </div>
      </details>
    </Section>
  );
}
