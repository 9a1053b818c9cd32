import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { check, forecast } from "../../../core/engine/check.ts";
import { itemsFor, make } from "../../../core/rulebooks/challenge/basket.ts";
import type { ChallengeActivity, ChallengeOpen } from "../../../core/rulebooks/challenge/types.ts";
import { counted } from "../../../core/text/words.ts";
import { useLab } from "../../client/lab.ts";
import { ForecastView } from "../../forms/forecast.tsx";
import { Form } from "../../ui/form.tsx";
import { Stepper } from "./stepper.tsx";

export function Basket({
  open,
  activity,
  aim,
}: {
  open: ChallengeOpen;
  activity: ChallengeActivity;
  aim?: string;
}): ComponentChildren {
  const lab = useLab();
  const { intensity, quantity, volatility } = activity.work.qualities;
  const within = itemsFor(open, activity.character)
    .filter((item) => item.intensity <= intensity)
    .sort((a, b) => b.priceCp - a.priceCp);
  // The coach's chance supposes that all of the Quantity goes on its goal.
  const [counts, setCounts] = useState(
    () => new Map(within.filter(({ id }) => id === aim).map(({ id }) => [id, quantity])),
  );
  const items = [...counts].filter(([, units]) => units > 0).map(([item, units]) => ({ item, units }));
  const left = quantity - items.reduce((sum, { units }) => sum + units, 0);
  const command = make.draft({ activity: activity.id, items });
  return (
    <Form
      action={items.length > 0 ? "Make these" : "Make nothing"}
      onSubmit={() => lab.send(command)}
      obstacle={check(lab.book, lab.view, lab.actor, command)?.detail}
    >
      <p class="soft">
        {quantity === 0
          ? "With no Quantity, nothing can be made."
          : `${counted(left, "point")} of Quantity left to spend.`}
      </p>
      <ul class="rows">
        {quantity > 0 &&
          within.map(({ id, name, priceCp }) => {
            const units = counts.get(id) ?? 0;
            return (
              <li key={id} class="spread">
                <span>
                  {name} <small>{lab.formatter.money(priceCp)}</small>
                </span>
                <Stepper
                  label={name}
                  value={units}
                  min={0}
                  max={units + left}
                  onChange={(next) => setCounts(new Map(counts).set(id, next))}
                />
              </li>
            );
          })}
      </ul>
      <ForecastView forecast={forecast(lab.book, open, command)} />
      {volatility > 0 && (
        <p class="soft">Then Volatility {volatility} is rolled down to 0, which can destroy what you make.</p>
      )}
    </Form>
  );
}
