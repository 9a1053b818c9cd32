import { and, desc, eq, getTableColumns, isNotNull, sql } from "drizzle-orm";
import type { ChannelRow } from "./channels.ts";
import { PAGE_ROWS, type Page, pageOf, pageQuery, type Rewind } from "./commits.ts";
import { type Database, runAll } from "./database.ts";
import type { KeyRow, LabRow } from "./labs.ts";
import { prebuilt, rowsIn } from "./prebuilt.ts";
import { channels, commits, keys, labs, outbox } from "./schema.ts";

export interface StoredLab {
  row?: LabRow;
  keys: KeyRow[];
  channels: ChannelRow[];
  latestNews: number;
  rewinds: Rewind[];
  tail: Page;
}

const LAB = sql.placeholder("lab");
const NEWS = { row: outbox.row };
const REWIND = { keptRow: commits.keptRow, row: commits.row };

const QUERIES = [
  prebuilt((db) => db.select().from(labs).where(eq(labs.id, LAB))),
  prebuilt((db) => db.select().from(keys).where(eq(keys.lab, LAB))),
  prebuilt((db) => db.select().from(channels).where(eq(channels.lab, LAB))),
  prebuilt((db) => db.select(NEWS).from(outbox).where(eq(outbox.lab, LAB)).orderBy(desc(outbox.row)).limit(1)),
  prebuilt((db) =>
    db
      .select(REWIND)
      .from(commits)
      .where(and(eq(commits.lab, LAB), isNotNull(commits.keptRow))),
  ),
  prebuilt((db) => pageQuery(db, LAB, "referee", sql.placeholder("afterRow"), PAGE_ROWS + 1)),
];

/** All that a cold object needs, in one call. */
export async function readLab(db: Database, lab: string, afterRow: number): Promise<StoredLab> {
  const [labRows, keyRows, channelRows, news, rewinds, tail] = await runAll(
    db,
    QUERIES.map((query) => query(db, { lab, afterRow })),
  );
  return {
    row: rowsIn(labRows, getTableColumns(labs))[0],
    keys: rowsIn(keyRows, getTableColumns(keys)),
    channels: rowsIn(channelRows, getTableColumns(channels)),
    latestNews: rowsIn(news, NEWS)[0]?.row ?? 0,
    rewinds: rowsIn(rewinds, REWIND),
    tail: pageOf(rowsIn(tail, getTableColumns(commits)), PAGE_ROWS),
  };
}
