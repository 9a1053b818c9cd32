import { Hono } from "hono";
import { formatterOf } from "../../core/engine/formatter.ts";
import { isSecretRewind } from "../../core/engine/rewind.ts";
import { type Audience, audienceOf, type Commit, project } from "../../core/state/commit.ts";
import { jsonlWriter, type Writer } from "../../core/stored/export-format.ts";
import { csvWriter, recapWriter } from "../../core/stored/readable-exports.ts";
import { utf8 } from "../../core/text/utf8.ts";
import type { Ledger } from "../lab/ledger.ts";
import { firstPage } from "../lab/reading.ts";
import { validated } from "../shared/input.ts";
import { READERS } from "../shared/keys.ts";
import { logFault } from "../shared/log.ts";
import { Problem, unknownCursor } from "../shared/problem.ts";
import { type CommitRow, findCommit, PAGE_BYTES, PAGE_ROWS, pagesBetween } from "../store/commits.ts";
import { type LabContext, withRole } from "./lab-context.ts";
import { commitsQuery, exportQuery } from "./schemas.ts";

const MEDIA_TYPES = { jsonl: "application/jsonl", csv: "text/csv", md: "text/markdown" };

function writerFor(ledger: Ledger, format: keyof typeof MEDIA_TYPES, audience: Audience): Writer {
  const { book, state, head } = ledger;
  // A copy, for an export outlives its turn, and an undo may drop the snapshot from which the state is still being read.
  if (format !== "jsonl")
    return (format === "csv" ? csvWriter : recapWriter)(formatterOf(book, structuredClone(state.open)));
  const exportedAt = new Date(ledger.context().wall).toISOString();
  return jsonlWriter({
    rulebook: book.id,
    name: state.open.name,
    audience,
    exportedAt,
    ...(audience === "referee" && { commits: head }),
  });
}

/** Commits never change, so the pages are read outside the lab's turn, as fast as they are taken. */
async function* pagesOf(ledger: Ledger, writer: Writer, viewer: Audience, head: number): AsyncGenerator<string> {
  yield writer.start();
  for await (const rows of pagesBetween(ledger.deps.db, ledger.lab.id, 0, head)) {
    const voided = new Set(rows.filter((row) => ledger.isVoid(row)).map(({ id }) => id));
    yield writer.page(project(rows, viewer), ({ id }) => voided.has(id));
  }
  // Or the connection is closed at once after a long export: see the same wait in worker-routes.ts.
  await scheduler.wait(1);
  yield writer.end();
}

function streamOf(pages: AsyncGenerator<string>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller) {
      const next = await pages.next().catch((fault) => {
        logFault(fault);
        throw new Error("The export broke off");
      });
      if (next.done) controller.close();
      else controller.enqueue(utf8(next.value));
    },
  });
}

export const exportRoutes = new Hono<LabContext>();

exportRoutes.get(
  "/export",
  withRole(READERS, (c, { ledger, caller }) => {
    const { format, audience } = validated(exportQuery, c.req.query());
    const viewer = audience ?? audienceOf(caller.role);
    // The lab's name is people's text, so it stays out of the header.
    const headers = {
      "Content-Type": `${MEDIA_TYPES[format]}; charset=utf-8`,
      "Content-Disposition": `attachment; filename="athanor-${ledger.lab.id}.${format}"`,
    };
    return c.body(streamOf(pagesOf(ledger, writerFor(ledger, format, viewer), viewer, ledger.head)), 200, headers);
  }),
);

// What really happened: the referee's view of the log, as far as they have published it, less what was undone.
exportRoutes.get(
  "/secrets",
  withRole(READERS, async (c, { ledger }) => {
    const { db } = ledger.deps;
    const { publishedThrough } = ledger.state.open;
    const last = publishedThrough === null ? undefined : await findCommit(db, ledger.lab.id, publishedThrough);
    if (!last) throw new Problem(409, "not-published", "The referee hasn't published the secrets.");
    const published = (row: CommitRow): Commit[] =>
      row.row > last.row || isSecretRewind(row) ? [] : project([row], ledger.isVoid(row) ? "table" : "referee");
    const { after } = validated(commitsQuery, c.req.query());
    const cursor = after ? await findCommit(db, ledger.lab.id, after) : undefined;
    if (after && (!cursor || published(cursor).length === 0)) throw unknownCursor();
    const size = { limit: PAGE_ROWS, characters: PAGE_BYTES };
    return c.json(await firstPage(ledger, { after: cursor?.row ?? 0, through: last.row, see: published, ...size }));
  }),
);
