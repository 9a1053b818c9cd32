import type { ComponentChildren } from "preact";
import { DAY, formatMoment, formatRate, HOUR, MINUTE, MONTH, TURN, WEEK } from "../../../core/lab/time.ts";
import { capitalised } from "../../../core/lab/words.ts";
import { AskButton, SendButton } from "../../forms/buttons.tsx";
import { useLab } from "../../lab/lab.ts";
import { Section } from "../../ui/section.tsx";

const SPANS = { "A turn": TURN, "An hour": HOUR, "A day": DAY, "A week": WEEK, "A month": MONTH };
const RATES = [1, WEEK / DAY, DAY / HOUR, DAY / MINUTE];

function Now(): ComponentChildren {
  const { gameTime, open } = useLab();
  const { rate, heldAt } = open.clock;
  return (
    <p>
      <span class="moment">{formatMoment(gameTime)}</span>
      {rate === 0 ? "Paused." : `Running at ${formatRate(rate)}.`}
      {heldAt !== null && " Held here until a roll is entered."}
    </p>
  );
}

export function ClockControls(): ComponentChildren {
  const { rate } = useLab().open.clock;
  return (
    <Section title="Clock" card>
      <Now />
      <fieldset class="buttons">
        <legend>Advance by</legend>
        {Object.entries(SPANS).map(([label, seconds]) => (
          <SendButton key={label} command={{ type: "clock.advance", seconds }}>
            {label}
          </SendButton>
        ))}
        <AskButton command={{ type: "clock.advance" }}>Another span…</AskButton>
        <SendButton look="primary" command={{ type: "clock.next" }} />
      </fieldset>
      <fieldset class="buttons">
        <legend>Run at</legend>
        {RATES.map((offered) => (
          <SendButton key={offered} command={{ type: "clock.run", rate: offered }}>
            {capitalised(formatRate(offered))}
          </SendButton>
        ))}
        <AskButton command={{ type: "clock.run" }}>Another rate…</AskButton>
        {rate > 0 && <SendButton look="primary" command={{ type: "clock.pause" }} />}
      </fieldset>
    </Section>
  );
}
