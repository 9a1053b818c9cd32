import type { BatchItem } from "drizzle-orm/batch";
import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";
import { retrying } from "../shared/retrying.ts";
import { migrate } from "./migrate.ts";

export type Database = DrizzleD1Database;
export type Statement = BatchItem<"sqlite">;

// The result, not a shared promise: a Worker's request may not wait on another request's I/O.
const opened = new WeakMap<D1Database, Database>();

/** The only way to the database, so everything waits for pending migrations. */
export async function openDatabase(binding: D1Database): Promise<Database> {
  let db = opened.get(binding);
  if (!db) {
    await retrying(() => migrate(binding));
    db = drizzle(binding);
    opened.set(binding, db);
  }
  return db;
}

/** One transaction, and one query against the platform's limit. */
export async function writeAll(db: Database, [first, ...rest]: readonly Statement[]): Promise<void> {
  if (first) await db.batch([first, ...rest]);
}
