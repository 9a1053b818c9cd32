// drizzle takes longer to write a query than SQLite to run it, and can't batch one that it has prepared.
// So the few that every command needs are written once, and run by D1's own batch.
import { type Column, type InferColumnsDataTypes, is, Param, Placeholder } from "drizzle-orm";
import type { Database, Statement } from "./database.ts";

type Values = Record<string, unknown>;

/** drizzle's `fillPlaceholders` asks what each parameter is at every call, which is most of its cost. */
function fillerOf(param: unknown): (values: Values) => unknown {
  if (is(param, Placeholder)) return (values) => values[param.name];
  if (!is(param, Param)) return () => param;
  const fill = fillerOf(param.value);
  return (values) => param.encoder.mapToDriverValue(fill(values));
}

function templateOf(statement: Statement): (values: Values) => Statement {
  const { sql, params } = statement.toSQL();
  const fillers = params.map(fillerOf);
  return (values) => ({ toSQL: () => ({ sql, params: fillers.map((fill) => fill(values)) }) });
}

/** `build` makes a query with placeholders. Gives the function that fills them. */
export function prebuilt(build: (db: Database) => Statement): (db: Database, values: Values) => Statement {
  let template: ((values: Values) => Statement) | undefined;
  return (db, values) => {
    template ??= templateOf(build(db));
    return template(values);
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
