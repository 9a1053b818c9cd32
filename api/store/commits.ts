import { and, asc, between, eq, type SQL, sql } from "drizzle-orm";
import { type Audience, type Commit, isForTable } from "../../core/state/commit.ts";
import type { Database, Statement } from "./database.ts";
import { commits } from "./schema.ts";

export type CommitRow = typeof commits.$inferSelect;

/** Big enough that 100,000 commits fit in the 50 queries of one invocation. */
export const PAGE_ROWS = 2500;
/** A page ends with the row that passes this, so that no log can fill an object's memory. */
export const PAGE_BYTES = 2_000_000;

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

/** The furthest row that fits on a page, going from one row towards another. It reads no row beyond that. */
function endOfPage(lab: string, from: number, towards: number): SQL {
  const step = towards < from ? -1 : 1;
  return sql`(
    WITH RECURSIVE walk(reached, bytes) AS (
      SELECT ${from - step}, 0
      UNION ALL
      SELECT next.row, bytes + length(CAST(next.events AS BLOB)) FROM walk
      JOIN commits AS next ON next.lab = ${lab} AND next.row = reached + ${step}
      WHERE bytes < ${PAGE_BYTES} AND reached != ${towards})
    SELECT max(reached * ${step}) * ${step} FROM walk)`;
}

/** As many rows as fit on a page, oldest first. If `towards` is the earlier row, they are the newest that fit. */
export function pageQuery(db: Database, lab: string, from: number, towards: number) {
  const end = endOfPage(lab, from, towards);
  return db
    .select()
    .from(commits)
    .where(
      and(eq(commits.lab, lab), towards < from ? between(commits.row, end, from) : between(commits.row, from, end)),
    )
    .orderBy(asc(commits.row));
}

/** The rows after one and up to another, a page at a time. `wanted` is how many the reader expects to need. */
export async function* pagesBetween(
  db: Database,
  lab: string,
  after: number,
  through: number,
  wanted = PAGE_ROWS,
): AsyncGenerator<CommitRow[]> {
  for (let last = after, limit = wanted; last < through; limit = Math.min(limit * 10, PAGE_ROWS)) {
    const rows = await pageQuery(db, lab, last + 1, Math.min(last + limit, through));
    if (rows.length === 0) throw new Error("The log is shorter than it was");
    last += rows.length;
    yield rows;
  }
}

/** The rows up to and including this one, newest first. Nearly always, the first few are all that is wanted. */
export async function* rowsBackFrom(db: Database, lab: string, row: number): AsyncGenerator<CommitRow> {
  for (let next = row, limit = 20; next > 0; limit = Math.min(limit * 4, PAGE_ROWS)) {
    const rows = await pageQuery(db, lab, next, Math.max(next - limit + 1, 1));
    if (rows.length === 0) throw new Error("The log is shorter than it was");
    next -= rows.length;
    yield* rows.reverse();
  }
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
