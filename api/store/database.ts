import type { Query } from "drizzle-orm";
import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";
import { migrate } from "./migrate.ts";

export type Database = DrizzleD1Database & { $client: D1Database };
export type Statement = { toSQL(): Query };

// The result, not a shared promise: a Worker's request may not wait on another request's I/O.
const opened = new WeakMap<D1Database, Database>();

/** The only way to the database, so everything waits for pending migrations. */
export async function openDatabase(binding: D1Database): Promise<Database> {
  let db = opened.get(binding);
  if (!db) {
    await migrate(binding);
    db = drizzle(binding);
    opened.set(binding, db);
  }
  return db;
}

/** One transaction, and one query against the platform's limit. */
export function runAll(
  { $client }: Database,
  statements: readonly Statement[],
): Promise<D1Result<Record<string, unknown>>[]> {
  const queries = statements.map((statement) => statement.toSQL());
  return $client.batch(queries.map(({ sql, params }) => $client.prepare(sql).bind(...params)));
}

export async function writeAll(db: Database, statements: readonly Statement[]): Promise<void> {
  if (statements.length > 0) await runAll(db, statements);
}
