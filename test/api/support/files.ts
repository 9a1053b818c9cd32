import { env } from "cloudflare:workers";
import { expect } from "vitest";
import { jsonlWriter } from "../../../core/stored/export-format.ts";
import { type Caller, type Lab, labOf, request } from "./client.ts";

export const exportOf = (caller: Caller, format = "jsonl"): Promise<string> => caller.read(`/export?format=${format}`);

export const importFile = (body: string) => request("POST", "/imports", { body });

/** An import that must pass. */
export async function importedLab(file: string): Promise<Lab> {
  const { status, body } = await importFile(file);
  expect(status, body.detail).toBe(201);
  return labOf(body);
}

/** An export with other commits or another header, and a checksum that holds. */
export function rewritten(file: string, change: (commits: any[]) => any[], header: object = {}): string {
  const [first, ...rest] = file
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const commits = change(rest.slice(0, -1));
  const writer = jsonlWriter({ ...first, commits: commits.length, ...header });
  return writer.start() + writer.page(commits, () => false) + writer.end();
}

export function countRows() {
  const counts = ["labs", "keys", "commits"].map((table) => `(SELECT count(*) FROM ${table}) AS ${table}`);
  return env.DB.prepare(`SELECT ${counts.join()}`).first();
}
