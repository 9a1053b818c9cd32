import { env, exports } from "cloudflare:workers";
import { expect } from "vitest";
import { jsonlWriter } from "../../../core/export/format.ts";
import { API, type Caller, request } from "./client.ts";

export async function exportOf({ lab, key }: Caller, format = "jsonl"): Promise<string> {
  const headers = { Authorization: `Bearer ${key}` };
  const response = await exports.default.fetch(`${API}/labs/${lab}/export?format=${format}`, { headers });
  expect(response.status).toBe(200);
  // workerd warns at `text()` on a media type that it doesn't know.
  return new TextDecoder().decode(await response.arrayBuffer());
}

export const importFile = (body: string) => request("POST", "/imports", { body });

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
