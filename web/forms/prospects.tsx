import type { ComponentChildren } from "preact";
import { type Forecast, STAKES } from "../../core/forms/forecast.ts";
import { oddsInWords, prospectInWords } from "../../core/text/odds.ts";
import { capitalised, counted } from "../../core/text/words.ts";
import { Explained } from "../ui/explained.tsx";

function Odds({ chances, labels, danger = "", several, noOdds }: Forecast & { several?: boolean }): ComponentChildren {
  const { success, [danger]: harm = 0 } = chances;
  if (noOdds || success === undefined) return <h3>{noOdds ?? "It depends on how you play it"}</h3>;
  return (
    <>
      <h3>{prospectInWords(success, several ? "Each" : "It")}</h3>
      <div class="odds-bar" aria-hidden="true">
        {Object.entries({ good: success, fizzle: 1 - success - harm, harm }).map(
          ([part, share]) => share > 1e-9 && <i key={part} class={part} style={{ flexGrow: share * 100 }} />,
        )}
      </div>
      <p class="spread">
        {success > 0 && success < 1 && <b class="good">{capitalised(oddsInWords(success))} succeed</b>}
        {harm > 0 ? (
          <b class="harm">
            {labels[danger]}: {oddsInWords(harm)}
          </b>
        ) : (
          success < 1 && <span>{capitalised(oddsInWords(1 - success))} fail</span>
        )}
      </p>
    </>
  );
}

const isSure = ({ chances, danger = "" }: Forecast): boolean => chances.success === 1 && !chances[danger];

/** What a run of the same work should come to. */
function Expected({ means: { successes = 0 }, chances: { disaster = 0 }, labels }: Forecast): ComponentChildren {
  const about = Number.isInteger(successes) ? "" : "about ";
  return (
    <p class="spread">
      <span>In all, expect {about + counted(Number(successes.toFixed(1)), "success", "successes")}</span>
      {disaster > 0 && (
        <span class="harm">
          {labels.disaster}, at least once: {oddsInWords(disaster)}
        </span>
      )}
    </p>
  );
}

/** What anyone should know before they start work. */
export function Prospects({ forecast, several }: { forecast: Forecast; several: boolean }): ComponentChildren {
  const { each = forecast } = forecast;
  const { facts } = several ? forecast : each;
  return (
    <section class="card prospects" aria-label="Forecast">
      {facts.length > 0 && <Odds {...each} several={several} />}
      {several && "successes" in forecast.means && !isSure(each) && <Expected {...forecast} />}
      <dl hidden={facts.length === 0}>
        {STAKES.map((label) => (
          <div key={label}>
            <dt>{label}</dt>{" "}
            <dd>
              <Explained>{capitalised(facts.find((fact) => fact.label === label)?.text ?? "")}</Explained>
            </dd>
          </div>
        ))}
      </dl>
      {forecast.warnings.map((warning) => (
        <p key={warning} class="notice">
          {warning}
        </p>
      ))}
    </section>
  );
}
