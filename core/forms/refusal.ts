export interface Refusal {
  /** `malformed` can never be right, `forbidden` is another seat's to do, `refused` is the rules saying no. */
  ground: "malformed" | "forbidden" | "refused";
  code: string;
  detail: string;
  field?: string;
}

export type Verdict = Refusal | undefined;

export function refuse(code: string, detail: string): Refusal {
  return { ground: "refused", code, detail };
}

export function forbid(code: string, detail: string): Refusal {
  return { ground: "forbidden", code, detail };
}

export function malformed(field: string, mistake: string): Refusal {
  return { ground: "malformed", code: "malformed", detail: `${field || "The body"}: ${mistake}.`, field };
}
