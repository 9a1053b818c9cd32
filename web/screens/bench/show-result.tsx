import type { Lab } from "../../client/lab.ts";
import type { Finished, Stage } from "../../client/tidings.ts";
import { showInLab, showStart } from "../../forms/dialogs.tsx";
import { onDemand } from "../../ui/on-demand.tsx";
import type { Ways } from "../unsealing/ways.ts";
import { canStartWork } from "./start-work.tsx";

const Unsealing = onDemand(async () => (await import("../unsealing/unsealing.tsx")).Unsealing);
const AllOpened = onDemand(async () => (await import("../unsealing/all-opened.tsx")).AllOpened);

function waysFrom(lab: Lab, character: string): Ways {
  return {
    open: (finished, stage) => showResult(lab, finished, stage),
    openAll: (works) => showAll(lab, works),
    startWork: canStartWork(lab) ? (command) => showStart(lab, { character, command }) : undefined,
  };
}

export function showResult(lab: Lab, finished: Finished, from: Stage): void {
  showInLab(
    lab,
    `${lab.formatter.name(finished.work.character)}'s work`,
    <div class="unsealing">
      <Unsealing finished={finished} from={from} ways={waysFrom(lab, finished.work.character)} />
    </div>,
  );
}

export function showAll(lab: Lab, works: readonly Finished[]): void {
  showInLab(lab, "Every seal is broken", <AllOpened works={works} />);
}

/** For the work of one character. */
export function showSummary(lab: Lab, works: readonly Finished[]): void {
  showInLab(lab, `${lab.formatter.name(works[0]?.work.character ?? "")}'s work`, <AllOpened works={works} />);
}
