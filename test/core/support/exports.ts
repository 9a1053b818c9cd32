import type { Commit } from "../../../core/state/commit.ts";
import { jsonlWriter } from "../../../core/stored/export-format.ts";
import { ExportReader } from "../../../core/stored/export-reader.ts";
import { Verifier } from "../../../core/stored/verify.ts";
import type { TestLab } from "./lab.ts";

export function exportOf({ book, open, wall, log }: Pick<TestLab, "book" | "open" | "wall" | "log">): string {
  const exportedAt = new Date(wall).toISOString();
  const writer = jsonlWriter({ rulebook: book.id, name: open.name, audience: "referee", exportedAt });
  const pages = [log.slice(0, 2), [], log.slice(2)];
  return writer.start() + pages.map((page) => writer.page(page, () => false)).join("") + writer.end();
}

export function read(text: string): Commit[] {
  const reader = new ExportReader();
  const commits = text.split("\n").flatMap((line) => reader.take(line) ?? []);
  reader.finish();
  return commits;
}

export function verified(log: readonly Commit[]): Verifier {
  const verifier = new Verifier();
  for (const commit of log) verifier.take(commit);
  return verifier;
}
