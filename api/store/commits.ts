import { and, asc, desc, eq, gt, lte } from "drizzle-orm";
import { type Audience, type Commit, isForTable } from "../../core/state/commit.ts";
import type { Database, Statement } from "./database.ts";
import { commits } from "./schema.ts";

export type CommitRow = typeof commits.$inferSelect;

/** Big enough that 100,000 commits fit in the 50 queries of one invocation. */
export const PAGE_ROWS = 2500;

export interface Receipt {
  digest?: string;
  created?: string;
  keptRow?: number;
}

/** The rows between these two are void. */
export interface Rewind {
  keptRow: number | null;
  row: number;
}

/** A plain INSERT: if another instance has taken this row, the whole batch fails. */
export function insertCommit(db: Database, lab: string, row: number, commit: Commit, receipt: Receipt = {}): Statement {
  const forTable = isForTable(commit);
  return db.insert(commits).values({ lab, row, ...commit, forTable, ...receipt });
}

export async function findCommit(db: Database, lab: string, id: string): Promise<CommitRow | undefined> {
  return db
    .select()
    .from(commits)
    .where(and(eq(commits.lab, lab), eq(commits.id, id)))
    .get();
}

export function pageQuery(db: Database, lab: string, viewer: Audience, afterRow: number, limit: number) {
  const visible = viewer === "table" ? eq(commits.forTable, true) : undefined;
  return db
    .select()
    .from(commits)
    .where(and(eq(commits.lab, lab), gt(commits.row, afterRow), visible))
    .orderBy(asc(commits.row))
    .limit(limit);
}

export interface Page {
  rows: CommitRow[];
  more: boolean;
}

export function pageOf(rows: CommitRow[], limit: number): Page {
  return { rows: rows.slice(0, limit), more: rows.length > limit };
}

export async function readPage(
  db: Database,
  lab: string,
  viewer: Audience,
  afterRow: number,
  limit = PAGE_ROWS,
): Promise<Page> {
  return pageOf(await pageQuery(db, lab, viewer, afterRow, limit + 1), limit);
}

/** The row that a cursor stands for. One that the viewer may not see is treated like one that doesn't exist. */
export async function rowOfCursor(
  db: Database,
  lab: string,
  viewer: Audience,
  cursor: string | undefined,
): Promise<number | undefined> {
  if (!cursor) return 0;
  const commit = await findCommit(db, lab, cursor);
  return commit && (viewer === "referee" || commit.forTable) ? commit.row : undefined;
}

/** The rows up to and including this one, newest first. Nearly always, the first few are all that is wanted. */
export async function* rowsBackFrom(db: Database, lab: string, row: number): AsyncGenerator<CommitRow> {
  for (let through = row, limit = 20; through > 0; through -= limit, limit = Math.min(limit * 10, PAGE_ROWS)) {
    yield* await db
      .select()
      .from(commits)
      .where(and(eq(commits.lab, lab), lte(commits.row, through)))
      .orderBy(desc(commits.row))
      .limit(limit);
  }
}
