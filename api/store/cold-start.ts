import { and, asc, desc, eq, gte, isNotNull } from "drizzle-orm";
import type { ChannelRow } from "./channels.ts";
import type { CommitRow, Rewind } from "./commits.ts";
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
  /** The rows of it that were asked for. */
  tail: CommitRow[];
}

/** All that a cold object needs, in one call. */
export async function readLab(db: Database, lab: string, fromRow: number, rows: number): Promise<StoredLab> {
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
    // So few rows need no measuring, which would have each read several times.
    db
      .select()
      .from(commits)
      .where(and(eq(commits.lab, lab), gte(commits.row, fromRow)))
      .orderBy(asc(commits.row))
      .limit(rows),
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
