// drizzle takes longer to write a query than SQLite to run it, and can't batch one that it has prepared.
// So the few that every command needs are written once, and run by D1's own batch.
import { type Column, fillPlaceholders, type InferColumnsDataTypes, type Query } from "drizzle-orm";
import type { Database, Statement } from "./database.ts";

/** `build` makes a query with placeholders. Gives the function that fills them. */
export function prebuilt(
  build: (db: Database) => Statement,
): (db: Database, values: Record<string, unknown>) => Statement {
  let query: Query | undefined;
  return (db, values) => {
    query ??= build(db).toSQL();
    const filled = { sql: query.sql, params: fillPlaceholders(query.params, values) };
    return { toSQL: () => filled };
  };
}

/** A result's rows, as drizzle would give them for a select of these columns. */
export function rowsIn<Columns extends Record<string, Column>>(
  result: D1Result<Record<string, unknown>> | undefined,
  columns: Columns,
): InferColumnsDataTypes<Columns>[] {
  const entries = Object.entries(columns);
  const isWhole = (row: Record<string, unknown>): row is InferColumnsDataTypes<Columns> =>
    entries.every(([key, { notNull }]) => row[key] !== undefined && (row[key] !== null || !notNull));
  return (result?.results ?? []).map((stored) => {
    const row: Record<string, unknown> = {};
    for (const [key, column] of entries) {
      const value = stored[column.name];
      row[key] = value === null ? null : column.mapFromDriverValue(value);
    }
    if (!isWhole(row)) throw new Error("A row lacks one of its columns");
    return row;
  });
}
