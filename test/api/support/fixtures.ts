import { expect } from "vitest";
import { type Lab, labOf } from "./client.ts";
import { importFile } from "./files.ts";

const FILES = import.meta.glob<string>("../../fixtures/format-1/*.{jsonl,json,sql}", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const fixture = (name: string): string => FILES[`../../fixtures/format-1/${name}`]!;

/** A copy of a rulebook's well-played lab. */
export async function playedLab(rulebook: string): Promise<Lab> {
  const { status, body } = await importFile(fixture(`${rulebook}.jsonl`));
  expect(status, body.detail).toBe(201);
  return labOf(body);
}
