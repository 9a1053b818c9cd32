// What no caller can see or do. None of it visits the lab, so none of it settles a timer.
import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { onTestFinished, vi } from "vitest";
import { laboratoryOf } from "../../../api/http/env.ts";
import { newId } from "../../../api/shared/keys.ts";
import { insertCommit, PAGE_ROWS, pageQuery } from "../../../api/store/commits.ts";
import { openDatabase, writeAll } from "../../../api/store/database.ts";
import type { LabEvent } from "../../../core/state/commit.ts";
import type { Lab, Told } from "./client.ts";

export const objectOf = ({ id }: Lab) => laboratoryOf(env, id);

export function inStorage<T>(lab: Lab, work: (storage: DurableObjectStorage) => Promise<T>): Promise<T> {
  return runInDurableObject(objectOf(lab), (_object, { storage }) => work(storage));
}

export const alarmOf = (lab: Lab) => inStorage(lab, (storage) => storage.getAlarm());

export async function rowsOf({ id }: Lab): Promise<Record<"labs" | "keys" | "commits", any[]>> {
  const queries = ["labs WHERE id = ?", "keys WHERE lab = ?", "commits WHERE lab = ? ORDER BY row"];
  const [labs, keys, commits] = await env.DB.batch(queries.map((q) => env.DB.prepare(`SELECT * FROM ${q}`).bind(id)));
  return { labs: labs!.results, keys: keys!.results, commits: commits!.results };
}

/** Its first page. */
export async function storedLog({ id }: Lab): Promise<Told[]> {
  return pageQuery(await openDatabase(env.DB), id, 1, PAGE_ROWS);
}

/** Takes the log's next row, as a second instance of the object would. */
export async function appendElsewhere(lab: Lab, events: LabEvent[]): Promise<Told> {
  const db = await openDatabase(env.DB);
  const { row, game_time: gameTime, by } = (await rowsOf(lab)).commits.at(-1);
  const commit = { id: newId(), at: new Date().toISOString(), gameTime, by, events };
  await writeAll(db, [insertCommit(db, lab.id, row + 1, commit)]);
  return commit;
}

/** Counts as the platform's limit does: a batch is one. */
export async function countQueries<T>(work: () => Promise<T>): Promise<{ queries: number; result: T }> {
  const statement = Object.getPrototypeOf(env.DB.prepare("SELECT 1"));
  const spies = [
    vi.spyOn(Object.getPrototypeOf(env.DB), "batch"),
    ...["all", "first", "raw", "run"].map((method) => vi.spyOn(statement, method)),
  ];
  try {
    const result = await work();
    return { queries: spies.reduce((sum, spy) => sum + spy.mock.calls.length, 0), result };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

/** How many rows D1 hands to the server. */
export async function countRowsRead(work: () => Promise<unknown>): Promise<number> {
  const [batch, raw] = [
    vi.spyOn(Object.getPrototypeOf(env.DB), "batch"),
    vi.spyOn(Object.getPrototypeOf(env.DB.prepare("SELECT 1")), "raw"),
  ];
  try {
    await work();
    const batched = batch.mock.settledResults.flatMap(({ value }) => value.flatMap(({ results }: any) => results));
    return batched.length + raw.mock.settledResults.flatMap(({ value }) => value).length;
  } finally {
    for (const spy of [batch, raw]) spy.mockRestore();
  }
}

/** Stops the wall clock in the real future, where no alarm rings unless the test rings it. Gives a way to move it. */
export function holdWallClock(): (milliseconds: number) => void {
  vi.setSystemTime(Date.now() + 24 * 60 * 60 * 1000);
  onTestFinished(() => void vi.useRealTimers());
  return (milliseconds) => void vi.setSystemTime(Date.now() + milliseconds);
}

/** Fills a new lab's log with one-second advances in one query, which is far quicker than sending them. */
export async function lengthenLog({ id }: Lab, count: number): Promise<void> {
  await env.DB.prepare(
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?2)
     INSERT INTO commits (lab, row, id, at, game_time, by, events, for_table)
     SELECT lab, i + 1, 'advance-' || i, at, i - 1, by,
       json_array(json_object('type', 'clock.advanced', 'audience', 'table', 'seconds', 1, 'to', i)), 1
     FROM n, commits WHERE lab = ?1 AND row = 1`,
  )
    .bind(id, count)
    .run();
}
