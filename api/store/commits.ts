import { and, asc, desc, eq, gt, lte } from "drizzle-orm";
import { type Audience, type Commit, project } from "../../core/state/commit.ts";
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
  const forTable = project([commit], "table").length > 0;
  return db.insert(commits).values({ lab, row, ...commit, forTable, ...receipt });
}

export async function findCommit(db: Database, lab: string, id: string): Promise<CommitRow | undefined> {
  return db
    .select()
    .from(commits)
    .where(and(eq(commits.lab, lab), eq(commits.id, id)))
    .get();
}

export function lastForTable(db: Database, lab: string, throughRow: number): Promise<CommitRow | undefined> {
  return db
    .select()
    .from(commits)
    .where(and(eq(commits.lab, lab), lte(commits.row, throughRow), eq(commits.forTable, true)))
    .orderBy(desc(commits.row))
    .limit(1)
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
