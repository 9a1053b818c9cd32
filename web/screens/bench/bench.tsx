import type { ComponentChildren } from "preact";
import { lotAdded } from "../../../core/features/stores/lots.ts";
import type { Place } from "../../art/scene.ts";
import { briefingOf } from "../../client/briefing.ts";
import { useLab } from "../../client/lab.ts";
import type { Finished } from "../../client/tidings.ts";
import { Laboratory } from "../room/laboratory.tsx";
import type { Sealed } from "../room/scene.ts";
import { Briefing } from "./briefing.tsx";
import { Crew } from "./crew.tsx";
import { NeedsMe } from "./needs-me.tsx";
import { Repairs } from "./repairs.tsx";
import { showResult } from "./show-result.tsx";
import { canStartWork, startWork } from "./start-work.tsx";
import { showWork } from "./work-card.tsx";

function underWax({ work, commit }: Finished): Sealed {
  return { ...work, id: work.activity, lots: commit.events.filter(lotAdded.is).map(({ lot }) => lot) };
}

export function Bench(): ComponentChildren {
  const lab = useLab();
  const { pages, view, formatter } = lab;
  const { sealed } = briefingOf(lab);
  const [oldest] = sealed;
  const canStart = canStartWork(lab);
  function actionFor({ work }: Place): (() => void) | undefined {
    const waxed = work && sealed.find((each) => each.work.activity === work);
    if (waxed) return () => showResult(lab, waxed, "sealed");
    if (work) return () => showWork(lab, work);
    return canStart ? () => startWork(lab) : undefined;
  }
  return (
    <>
      <div class="scene">
        <Laboratory sealed={sealed.map(underWax)} actionFor={actionFor} />
        <div class="news stack">
          <NeedsMe />
          <Briefing />
          <Repairs />
          {(oldest || canStart) && (
            <div class="dock">
              <button
                type="button"
                class="primary"
                onClick={() => (oldest ? showResult(lab, oldest, "rolling") : startWork(lab))}
              >
                {oldest ? `Open ${formatter.name(oldest.work.character)}'s work` : "Start work"}
              </button>
            </div>
          )}
        </div>
      </div>
      <Crew />
      {pages.BenchNotice && <pages.BenchNotice {...view} />}
    </>
  );
}
