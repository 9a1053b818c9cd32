import { importedLab } from "./files.ts";

const FILES = import.meta.glob<string>("../../fixtures/format-1/*.{jsonl,json,sql}", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const fixture = (name: string): string => FILES[`../../fixtures/format-1/${name}`]!;

/** A copy of a rulebook's well-played lab. */
export const playedLab = (rulebook: string) => importedLab(fixture(`${rulebook}.jsonl`));
