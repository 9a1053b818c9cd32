import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { actsFor } from "../../../core/features/characters/present.ts";
import { DAY } from "../../../core/text/time.ts";
import { counted } from "../../../core/text/words.ts";
import { Arms } from "../../art/arms.tsx";
import { briefingOf, markOpened } from "../../client/briefing.ts";
import { useLab } from "../../client/lab.ts";
import { pathTo } from "../../client/links.ts";
import type { Finished, Stage } from "../../client/tidings.ts";
import { closeDialog } from "../../ui/dialog.tsx";
import { Aftermath } from "./aftermath.tsx";
import { commandBehind } from "./again.ts";
import { isStill, Throw, VeiledThrow } from "./die.tsx";
import { lookOfOutcome, Niche } from "./niche.tsx";
import { type Outcome, outcomeOf } from "./outcome.ts";
import "./unsealing.css";
import type { Ways } from "./ways.ts";

/** As long as the animations in the style sheet. */
const [CRACK_MS, TUMBLE_MS] = [900, 1800];

function Ago({ since }: { since: number }): ComponentChildren {
  const days = Math.floor((useLab().gameTime - since) / DAY);
  return days > 0 ? `finished ${counted(days, "day")} ago` : "finished today";
}

interface Props {
  finished: Finished;
  from: Stage;
  ways: Ways;
}

interface Onward {
  label: string;
  go(): void;
}

function useOnward({ finished, ways }: Props, { products, mood }: Outcome): Onward | "shelf" {
  const lab = useLab();
  const [next, ...later] = briefingOf(lab).sealed.filter(({ commit }) => commit !== finished.commit);
  if (next)
    return { label: later.length > 0 ? "Open the next" : "Open the last", go: () => ways.open(next, "rolling") };
  if (products.length > 0) return "shelf";
  if (!ways.startWork || !actsFor(lab.open, lab.actor, finished.work.character))
    return { label: "Back to the bench", go: closeDialog };
  return {
    label: {
      good: "Start more work",
      flat: finished.work.headway ? "Carry on" : "Try again",
      harm: "Sweep up and try again",
    }[mood],
    go: () => ways.startWork?.(mood === "good" ? undefined : commandBehind(lab, finished.work)),
  };
}

export function Unsealing(props: Props): ComponentChildren {
  const { finished, from, ways } = props;
  const { commit, work } = finished;
  const lab = useLab();
  const outcome = useMemo(() => outcomeOf(lab.pages, lab.formatter, lab.stream.commits.peek(), finished), [finished]);
  const [asked, setStage] = useState(from);
  const stage = asked === "rolling" && isStill() ? "open" : asked;
  const Finale = outcome.history.length > 0 ? lab.pages.Finale : undefined;
  const hasDie = !!outcome.cast || outcome.veiled;
  useEffect(() => {
    if (stage === "open" && from !== "open") markOpened(lab, [finished]);
    if (stage !== "rolling") return;
    const landing = setTimeout(() => setStage("open"), hasDie || Finale ? TUMBLE_MS : CRACK_MS);
    return () => clearTimeout(landing);
  }, [stage]);
  const onward = useOnward(props, outcome);
  const { sealed } = briefingOf(lab);
  const breakSeal = (): void => setStage("rolling");
  const action = stage === "open" ? onward : { label: "Break the seal", go: breakSeal };
  return (
    <>
      <p class="row whose">
        <Arms of={{ name: lab.formatter.name(work.character) }} />
        <small>
          {work.title} · <Ago since={commit.gameTime} />
        </small>
      </p>
      <Niche stage={stage} outcome={outcome} look={lookOfOutcome(lab.pages, lab.open, outcome)} onBreak={breakSeal} />
      <div class="telling stack">
        {outcome.cast && <Throw cast={outcome.cast} stage={stage} />}
        {outcome.veiled && <VeiledThrow stage={stage} />}
        {Finale && !hasDie && <Finale history={outcome.history} stage={stage} />}
        <div class="verdict" aria-live="polite">
          {stage === "sealed" && (
            <>
              <h3>Tap the seal</h3>
              <p>{hasDie ? "The die is cast." : "The work is done."} See what came of it.</p>
            </>
          )}
          {stage === "open" && <h3 class={`revealed ${outcome.mood}`}>{outcome.verdict}</h3>}
        </div>
        {stage === "open" && (
          <div class="stack revealed">
            <Aftermath finished={finished} outcome={outcome} />
          </div>
        )}
      </div>
      <footer>
        {action === "shelf" ? (
          <a
            class="button primary"
            href={`${pathTo(lab.id, "stores")}?lot=${outcome.products[0]?.id}`}
            onClick={closeDialog}
          >
            See it on the shelf
          </a>
        ) : (
          <button type="button" class="primary" aria-disabled={stage === "rolling"} onClick={action.go}>
            {action.label}
          </button>
        )}
        {sealed.length > 1 && stage !== "rolling" && (
          <button type="button" onClick={() => ways.openAll(sealed)}>
            Open all
          </button>
        )}
      </footer>
    </>
  );
}
