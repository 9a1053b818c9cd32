import type { Command } from "../state/state.ts";

export interface Refusal {
  /** `malformed` can never be right, `forbidden` is another seat's to do, `refused` is the rules saying no. */
  ground: "malformed" | "forbidden" | "refused";
  code: string;
  detail: string;
  field?: string;
  /** What is wrong with that field, without its name. */
  mistake?: string;
  /** The field was left out, so a form that is still being filled in needn't complain yet. */
  missing?: true;
  /** Time alone will mend it. */
  temporary?: true;
  /** What it asks for has been achieved, so a plan passes on to its next work. */
  done?: true;
  /** A command that would mend it, perhaps with blanks. */
  remedy?: Command;
}

export type Verdict = Refusal | undefined;

export function refuse(code: string, detail: string, remedy?: Command): Refusal {
  return { ground: "refused", code, detail, ...(remedy && { remedy }) };
}

export function refuseForNow(code: string, detail: string): Refusal {
  return { ...refuse(code, detail), temporary: true };
}

export function refuseAsDone(code: string, detail: string): Refusal {
  return { ...refuse(code, detail), done: true };
}

export function forbid(code: string, detail: string): Refusal {
  return { ground: "forbidden", code, detail };
}

export function malformed(field: string, mistake: string): Refusal {
  return { ground: "malformed", code: "malformed", detail: `${field || "The body"}: ${mistake}.`, field, mistake };
}

export function missing(field: string): Refusal {
  return { ...malformed(field, "is missing"), missing: true };
}

/** For people, where no form can show a mistake under its field. A script is told the field's path instead. */
export function inSentence({ field, detail }: Pick<Refusal, "field" | "detail">): string {
  if (!field || !detail.startsWith(`${field}: `)) return detail;
  const key = field.split(".").findLast((part) => Number.isNaN(Number(part))) ?? "";
  const words = key.replace(/Cp$/, "").replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return `The ${words} ${detail.slice(field.length + 2)}`;
}
