export type Row<T> = readonly [from: number, to: number, entry: T];

export interface RollTable<T> {
  dice: string;
  rows: readonly Row<T>[];
}

export function rollTable<const T>(dice: string, rows: readonly Row<T>[]): RollTable<T> {
  return { dice, rows };
}

/** A table with a row for each total, counting up from `first`. */
export function listTable<const T>(dice: string, entries: readonly T[], first = 1): RollTable<T> {
  return { dice, rows: entries.map((entry, index) => [first + index, first + index, entry]) };
}

export function lookUp<T>(table: RollTable<T>, total: number): T {
  const row = table.rows.find(([from, to]) => from <= total && total <= to);
  if (!row) throw new RangeError(`The ${table.dice} table has no row for that total`);
  return row[2];
}

export function formatRange([from, to]: Row<unknown>): string {
  if (from === Number.NEGATIVE_INFINITY) return `${to} or less`;
  if (to === Number.POSITIVE_INFINITY) return `${from} or more`;
  return from === to ? `${from}` : `${from}–${to}`;
}
