import type { ComponentChildren } from "preact";
import { startsWork, titleOf } from "../../core/engine/command.ts";
import { describe } from "../../core/engine/formatter.ts";
import { commandKind } from "../../core/engine/registry.ts";
import { isRoll } from "../../core/engine/roll-events.ts";
import { withoutEchoes } from "../../core/features/bench/echoes.ts";
import { lotActed } from "../../core/features/stores/using.ts";
import type { Command } from "../../core/state/state.ts";
import type { CommandAnswer } from "../client/http.ts";
import { type Lab, LabContext } from "../client/lab.ts";
import { pathTo } from "../client/links.ts";
import { isMidRoll, isResult } from "../client/news.ts";
import { closeDialog, showDialog } from "../ui/dialog.tsx";
import { Explained } from "../ui/explained.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { toast } from "../ui/toast.tsx";
import type { Start } from "./start-sheet.tsx";

const CommandForm = onDemand(async () => (await import("./command-form.tsx")).CommandForm);
const StartSheet = onDemand(async () => (await import("./start-sheet.tsx")).StartSheet);

export function showInLab(lab: Lab, title: string, content: ComponentChildren): void {
  showDialog(title, <LabContext.Provider value={lab}>{content}</LabContext.Provider>);
}

/** What rolled dice, or was done with a lot or a recipe, has an outcome that may be on another screen. */
function conclude(lab: Lab, command: Command, { commits: [commit] }: CommandAnswer): void {
  closeDialog();
  const told = commit?.events.filter((event) => event.audience === "table") ?? [];
  const outOfSight = told.some(isRoll) || "lot" in command || "recipe" in command;
  if (!commit || !outOfSight || isResult(lab.book, commit) || isMidRoll(commit)) return;
  const sentences = withoutEchoes(told)
    .filter((event) => !isRoll(event) || !told.some(lotActed.is))
    .flatMap((event) => describe(event, lab.formatter) ?? []);
  // What is taken from a stack may have several sentences, such as for a sale and its price. So has a potion.
  const sentence = command.alike || told.some(lotActed.is) ? sentences.join(" ") : sentences.at(-1);
  if (sentence) toast(sentence, `${pathTo(lab.id, "log")}?at=${commit.id}`);
}

export function showStart(lab: Lab, start: Start): void {
  showInLab(
    lab,
    "Start work",
    <StartSheet
      {...start}
      onDone={(command, answer) => conclude(lab, command, answer)}
      onMend={(remedy, about) => showCommand(lab, remedy, about)}
    />,
  );
}

/** `about` says what or whom the command concerns, where its fields don't. */
export function showCommand(lab: Lab, command: Command, about?: string, title?: string): void {
  if (startsWork(commandKind(lab.book, command.type))) {
    showStart(lab, { command });
    return;
  }
  const blurb = lab.pages.blurbs[command.type];
  showInLab(
    lab,
    title ?? titleOf(commandKind(lab.book, command.type), command),
    <CommandForm command={command} action={title} onDone={(answer) => conclude(lab, command, answer)}>
      {about && <p class="about">{about}</p>}
      {blurb && (
        <p class="soft">
          <Explained>{blurb}</Explained>
        </p>
      )}
    </CommandForm>,
  );
}
