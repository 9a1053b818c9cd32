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
import { canStartWork, startWork, workInTheWay } from "./start-work.tsx";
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
  function nextStep(): { label: string; take(): void } | undefined {
    if (oldest)
      return {
        label: `Open ${formatter.name(oldest.work.character)}'s work`,
        take: () => showResult(lab, oldest, "rolling"),
      };
    const busy = workInTheWay(lab);
    if (busy) return { label: `Look in on ${formatter.name(busy.character)}`, take: () => showWork(lab, busy.id) };
    return canStart ? { label: "Start work", take: () => startWork(lab) } : undefined;
  }
  const next = nextStep();
  return (
    <>
      <div class="scene">
        <Laboratory sealed={sealed.map(underWax)} actionFor={actionFor} />
        <div class="news stack">
          <NeedsMe />
          <Briefing />
          <Repairs />
          {next && (
            <div class="dock">
              <button type="button" class="primary" onClick={next.take}>
                {next.label}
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
