import type { ComponentChildren } from "preact";
import type { Place } from "../../art/scene.ts";
import { useLab } from "../../client/lab.ts";
import { Laboratory } from "../room/laboratory.tsx";
import { Crew } from "./crew.tsx";
import { NeedsMe } from "./needs-me.tsx";
import { Repairs } from "./repairs.tsx";
import { LatestResults, UnreadResults } from "./results.tsx";
import { canStartWork, startWork } from "./start-work.tsx";
import { showWork } from "./work-card.tsx";

export function Bench(): ComponentChildren {
  const lab = useLab();
  const { pages, view } = lab;
  const canStart = canStartWork(lab);
  function actionFor({ work }: Place): (() => void) | undefined {
    if (work) return () => showWork(lab, work);
    return canStart ? () => startWork(lab) : undefined;
  }
  return (
    <>
      <div class="scene">
        <Laboratory sealed={[]} actionFor={actionFor} />
        <div class="news stack">
          <NeedsMe />
          <Repairs />
          <UnreadResults />
          {canStart && (
            <div class="dock">
              <button type="button" class="primary" onClick={() => startWork(lab)}>
                Start work
              </button>
            </div>
          )}
        </div>
      </div>
      <Crew />
      {pages.BenchNotice && <pages.BenchNotice {...view} />}
      <LatestResults />
    </>
  );
}
