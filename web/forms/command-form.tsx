import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { check, forecast } from "../../core/engine/check.ts";
import { describe } from "../../core/engine/formatter.ts";
import { commandKind, parseCommand } from "../../core/engine/registry.ts";
import { isRoll } from "../../core/engine/roll-events.ts";
import type { Draft, Fields } from "../../core/forms/field.ts";
import { inSentence } from "../../core/forms/refusal.ts";
import type { Command } from "../../core/state/state.ts";
import type { CommandAnswer } from "../client/http.ts";
import { type Lab, LabContext, useLab } from "../client/lab.ts";
import { pathTo } from "../client/links.ts";
import { isResult } from "../client/news.ts";
import { closeDialog, showDialog } from "../ui/dialog.tsx";
import { Explained } from "../ui/explained.tsx";
import { Form } from "../ui/form.tsx";
import { toast } from "../ui/toast.tsx";
import { mistakeIn, onlyChanged, prefilled, settled } from "./draft.ts";
import { FieldList } from "./fields.tsx";
import { ForecastView } from "./forecast.tsx";
import { PageVisibility } from "./page-visibility.tsx";

interface Props {
  /** The type, and whatever is already known. */
  command: Command;
  onDone?(answer: CommandAnswer): void;
  /** What the rules' own forecast can't say. */
  preview?(draft: Draft): ComponentChildren;
  children?: ComponentChildren;
}

/** The same command about the same things, as it would be proposed now. */
function offeredNow(lab: Lab, fields: Fields, command: Command): Command | undefined {
  const ids = Object.keys(fields).filter((key) => !fields[key]?.prompt && key in command);
  return ids
    .flatMap((key) => lab.offersOn(String(command[key])))
    .map((offer) => offer.command)
    .find((offered) => offered.type === command.type && ids.every((key) => offered[key] === command[key]));
}

/** Any command's form, drawn from its fields and judged as it is filled in by the rules that the server uses. */
export function CommandForm({ command, onDone, preview, children }: Props): ComponentChildren {
  const lab = useLab();
  const { book, open } = lab;
  const kind = commandKind(book, command.type);
  const fields = kind.fields(book);
  const [typed, setTyped] = useState(() => prefilled(fields, command));
  const [opened] = useState(() => settled(fields, lab.view, typed));
  // A second press in the same form is a retry, even if the lab now shows that the first one landed.
  const [sent, setSent] = useState(false);
  const [tried, setTried] = useState(false);
  // Once it is sent, the lab shows its effects, and would judge it all over again.
  const [sentFrom, setSentFrom] = useState<Lab["view"] | undefined>(undefined);
  const view = sentFrom ?? lab.view;
  const draft = settled(fields, view, typed);
  // An inbox's suggestion is filled in with changes already, so all of it is sent.
  const editing = kind.edits && command.decision === undefined;
  const current = editing && offeredNow(lab, fields, command);
  const parsed = parseCommand(book, editing ? onlyChanged(fields, draft, opened, current || {}) : draft);
  const refusal = parsed.refusal ?? check(book, view, lab.actor, parsed.value);
  const mistake = refusal && mistakeIn(refusal);
  const onField = mistake && fields[mistake.path.split(".")[0] ?? ""]?.prompt;

  async function submit(): Promise<void> {
    setTried(true);
    if (parsed.refusal || refusal) return;
    setSentFrom(view);
    setSent(true);
    const answer = await lab.send(parsed.value, { retry: sent }).finally(() => setSentFrom(undefined));
    onDone?.(answer);
  }

  return (
    <Form
      action={kind.creates === "activity" ? "Begin" : kind.title}
      onSubmit={submit}
      obstacle={onField || !refusal ? undefined : inSentence(refusal)}
    >
      {children}
      <FieldList
        {...{ fields, draft }}
        open={view.open}
        secret={view.secret}
        coinage={book.coinage(open.settings)}
        mistake={tried || !refusal?.missing ? mistake : undefined}
        // What was typed is kept while its question is hidden, for the question may come back.
        onChange={(shown) => setTyped({ ...typed, ...shown })}
      />
      {!parsed.refusal && !refusal && <ForecastView forecast={forecast(book, view.open, parsed.value)} />}
      {!parsed.refusal && !refusal && <PageVisibility command={parsed.value} />}
      {!refusal && preview?.(draft)}
    </Form>
  );
}

export function showInLab(lab: Lab, title: string, content: ComponentChildren): void {
  showDialog(title, <LabContext.Provider value={lab}>{content}</LabContext.Provider>);
}

/** What rolled dice, or was done with a lot or a recipe, has an outcome that may be on another screen. */
function conclude(lab: Lab, command: Command, { commits: [commit] }: CommandAnswer): void {
  closeDialog();
  const told = commit?.events.filter((event) => event.audience === "table") ?? [];
  const outOfSight = told.some(isRoll) || "lot" in command || "recipe" in command;
  if (!commit || !outOfSight || isResult(lab.book, commit)) return;
  const sentence = told.flatMap((event) => describe(event, lab.formatter) ?? []).at(-1);
  if (sentence) toast(sentence, `${pathTo(lab.id, "log")}?at=${commit.id}`);
}

/** `about` says what or whom the command concerns, where its fields don't. */
export function showCommand(lab: Lab, command: Command, about?: string): void {
  const blurb = lab.pages.blurbs[command.type];
  showInLab(
    lab,
    commandKind(lab.book, command.type).title,
    <CommandForm command={command} onDone={(answer) => conclude(lab, command, answer)}>
      {about && <p class="about">{about}</p>}
      {blurb && (
        <p class="soft">
          <Explained>{blurb}</Explained>
        </p>
      )}
    </CommandForm>,
  );
}
