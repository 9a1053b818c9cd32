import type { ComponentChildren } from "preact";
import { forecast } from "../../core/engine/check.ts";
import { commandKind } from "../../core/engine/registry.ts";
import type { Draft, Fields } from "../../core/forms/field.ts";
import type { Command } from "../../core/state/state.ts";
import type { CommandAnswer } from "../client/http.ts";
import { useLab } from "../client/lab.ts";
import { Form } from "../ui/form.tsx";
import { FieldList } from "./fields.tsx";
import { useFilling } from "./filling.ts";
import { ForecastView } from "./forecast.tsx";
import { PageVisibility } from "./page-visibility.tsx";

interface Props {
  /** The type, and whatever is already known. */
  command: Command;
  /** In place of the command's own title. */
  action?: string;
  onDone?(answer: CommandAnswer): void;
  /** What the rules' own forecast can't say. */
  preview?(draft: Draft): ComponentChildren;
  children?: ComponentChildren;
}

/** A decision's form leads with its suggested answer, and tucks the rest away. */
function questionsOf(command: Command, fields: Fields): Fields {
  const asked = Object.entries(fields).filter(([, { prompt }]) => prompt);
  if (command.decision === undefined || !asked.some(([key]) => key in command)) return fields;
  const tucked = asked
    .filter(([key, { type }]) => !(key in command) && type === "optional")
    .map(([key, field]) => [key, { ...field, prompt: { ...field.prompt, more: true } }]);
  return { ...fields, ...Object.fromEntries(tucked) };
}

/** Any command's form, drawn from its fields. */
export function CommandForm({ command, action, onDone, preview, children }: Props): ComponentChildren {
  const { book } = useLab();
  const kind = commandKind(book, command.type);
  const { view, draft, ready, obstacle, questions, submit } = useFilling(
    command,
    questionsOf(command, kind.fields(book)),
    onDone,
  );
  return (
    <Form action={action ?? kind.title} onSubmit={submit} obstacle={obstacle}>
      {children}
      <FieldList {...questions} />
      {ready && <ForecastView forecast={forecast(book, view.open, ready)} />}
      {ready && <PageVisibility command={ready} />}
      {ready && preview?.(draft)}
    </Form>
  );
}
