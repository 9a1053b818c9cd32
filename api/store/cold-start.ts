import { and, desc, eq, isNotNull } from "drizzle-orm";
import type { ChannelRow } from "./channels.ts";
import { type CommitRow, PAGE_ROWS, pageQuery, type Rewind } from "./commits.ts";
import type { Database } from "./database.ts";
import type { KeyRow, LabRow } from "./labs.ts";
import { channels, commits, keys, labs, outbox } from "./schema.ts";

export interface StoredLab {
  row?: LabRow;
  keys: KeyRow[];
  channels: ChannelRow[];
  latestNews: number;
  rewinds: Rewind[];
  /** The last row of the log. */
  head: number;
  /** The first page of it, from the row that was asked for. */
  tail: CommitRow[];
}

/** All that a cold object needs, in one call. */
export async function readLab(db: Database, lab: string, fromRow: number): Promise<StoredLab> {
  const [[row], keyRows, channelRows, [news], rewinds, [last], tail] = await db.batch([
    db.select().from(labs).where(eq(labs.id, lab)),
    db.select().from(keys).where(eq(keys.lab, lab)),
    db.select().from(channels).where(eq(channels.lab, lab)),
    db.select({ row: outbox.row }).from(outbox).where(eq(outbox.lab, lab)).orderBy(desc(outbox.row)).limit(1),
    db
      .select({ keptRow: commits.keptRow, row: commits.row })
      .from(commits)
      .where(and(eq(commits.lab, lab), isNotNull(commits.keptRow))),
    db.select({ row: commits.row }).from(commits).where(eq(commits.lab, lab)).orderBy(desc(commits.row)).limit(1),
    pageQuery(db, lab, fromRow, fromRow + PAGE_ROWS),
  ]);
  return {
    row,
    keys: keyRows,
    channels: channelRows,
    latestNews: news?.row ?? 0,
    rewinds,
    head: last?.row ?? 0,
    tail,
  };
}
