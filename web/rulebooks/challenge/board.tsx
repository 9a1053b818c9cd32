import type { ComponentChildren } from "preact";
import { actsFor } from "../../../core/features/characters/characters.ts";
import { unitsOf } from "../../../core/features/stores/lots.ts";
import { itemsWithin } from "../../../core/rulebooks/challenge/basket.ts";
import { cardDrawn } from "../../../core/rulebooks/challenge/cards.ts";
import { placate } from "../../../core/rulebooks/challenge/choices.ts";
import { AWAITED, gaugesMoved } from "../../../core/rulebooks/challenge/crucible.ts";
import type { Challenge, ChallengeActivity, ChallengeOpen } from "../../../core/rulebooks/challenge/types.ts";
import type { View } from "../../../core/state/state.ts";
import { listed } from "../../../core/text/words.ts";
import { useLab } from "../../client/lab.ts";
import { CommandForm } from "../../forms/command-form.tsx";
import { Entry } from "../../screens/log/entry.tsx";
import { Basket } from "./basket.tsx";
import { type Coaching, useCoach } from "./coach.tsx";
import { Gauges } from "./gauges.tsx";
import { Moves } from "./moves.tsx";

type Props = View<Challenge> & { activity: ChallengeActivity };

function promptFor(open: ChallengeOpen, activity: ChallengeActivity): string {
  const { stage, qualities, ruined } = activity.work;
  if (stage.awaits === "action" && ruined) return "The work is ruined. Only Rubedo is left.";
  if (stage.awaits === "action" && qualities.time === 0) return "Time has run out.";
  if (stage.awaits === "basket" && itemsWithin(open, activity).length === 0) return "All that is left is to clean up.";
  return AWAITED[stage.awaits];
}

function Choice({ open, activity, coaching: { advice, aim } }: Props & { coaching: Coaching }): ComponentChildren {
  const { actor, formatter } = useLab();
  const { stage, batch, ruined } = activity.work;
  const mine = actsFor(open, actor, activity.character);
  if (stage.awaits === "nothing") {
    return (
      <p>
        {batch.length > 0
          ? `On its way: ${listed(batch.map(({ units, name }) => unitsOf(units, name)))}.`
          : ruined
            ? "A mishap ruined the work, and it will yield nothing."
            : "Nothing was made."}
      </p>
    );
  }
  return (
    <>
      <h4>{mine ? promptFor(open, activity) : `Waiting for ${formatter.name(activity.character)}.`}</h4>
      {stage.awaits === "basket" && mine && <Basket open={open} activity={activity} aim={aim?.id} />}
      {stage.awaits === "neighbours" && mine && <CommandForm command={placate.draft({ activity: activity.id })} />}
      <Moves open={open} activity={activity} advice={advice} />
    </>
  );
}

export function Board(props: Props): ComponentChildren {
  const { open, activity } = props;
  const coaching = useCoach(open, activity);
  const { played, stream } = useLab();
  const lastMove = played.findLast(({ events }) =>
    events.some((event) => (gaugesMoved.is(event) || cardDrawn.is(event)) && event.activity === activity.id),
  );
  // The step's effects land together when its last roll is in, so until then all of this is out of date.
  if (Object.values(open.waits).some((wait) => wait.activity === activity.id)) {
    return (
      <div class="board">
        <div class="stack">
          <Gauges activity={activity} />
        </div>
        <h4>The dice are rolling. The gauges move when the last one is in.</h4>
      </div>
    );
  }
  return (
    <div class="board">
      <div class="stack">
        <Gauges activity={activity} />
        <div aria-live="polite">
          {lastMove && <Entry key={lastMove.id} commit={lastMove} log={stream.commits.value} />}
        </div>
      </div>
      <div class="stack">
        {coaching.panel}
        <Choice {...props} coaching={coaching} />
      </div>
    </div>
  );
}
