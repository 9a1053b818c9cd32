import { sha256 } from "hono/utils/crypto";
import * as v from "valibot";
import type { State } from "../../core/state/state.ts";
import { logFault } from "../shared/log.ts";

/** Keeps a cold start to a few dozen rows of D1. */
export const SNAPSHOT_EVERY = 20;

export interface Snapshot {
  row: number;
  /** The commit at that row, to prove that the snapshot belongs to the log that D1 has now. */
  commit: string;
  state: State;
}

const stored = v.object({ version: v.literal(__STATE_VERSION__), json: v.string(), digest: v.string() });

/** A snapshot is only a short cut: one that is missing, damaged or from other code is passed over. */
export async function loadSnapshot(storage: DurableObjectStorage): Promise<Snapshot | undefined> {
  const value = await storage.get("snapshot");
  return v.is(stored, value) && (await sha256(value.json)) === value.digest ? JSON.parse(value.json) : undefined;
}

export async function saveSnapshot(storage: DurableObjectStorage, snapshot: Snapshot): Promise<void> {
  const json = JSON.stringify(snapshot);
  await storage.put("snapshot", { version: __STATE_VERSION__, json, digest: await sha256(json) }).catch(logFault);
}
