import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { RequestError, requestJson } from "./http.ts";
import type { Lab, Me } from "./lab.ts";
import { adoptKey, type SavedKey, updateSavedKey } from "./saved-keys.ts";

// A seat's key is shown only once, so an answer that is lost would lose the seat. The browser therefore makes the key,
// and writes it down before it asks. Asking again sends the same key, and a later visit can find out whether it took.

const KEY_BYTES = 20;

const entryFor = (lab: string, purpose: string): string => `athanor.pending.${lab}.${purpose}`;
const JOINING = "join";
const replacing = ({ seat }: SavedKey): string => `replace.${seat}`;

async function withPendingKey<T>(lab: string, purpose: string, ask: (key: string) => Promise<T>): Promise<T> {
  const entry = entryFor(lab, purpose);
  const key = localStorage.getItem(entry) ?? bytesToHex(randomBytes(KEY_BYTES));
  localStorage.setItem(entry, key);
  const answer = await ask(key);
  localStorage.removeItem(entry);
  return answer;
}

/** What a key is, or undefined if it opens nothing. */
export function identify(lab: string, key: string): Promise<Me | undefined> {
  return requestJson<Me>(`/labs/${lab}/me`, { key }).catch((fault) => {
    if (fault instanceof RequestError && fault.code === "unknown-key") return undefined;
    throw fault;
  });
}

/** Saves a key that was asked for without an answer, if the server did take it. Gives whether it did. */
async function recover(lab: string, purpose: string): Promise<boolean> {
  const entry = entryFor(lab, purpose);
  const key = localStorage.getItem(entry);
  const me = key ? await identify(lab, key) : undefined;
  if (!key || !me || me.role === "invite") return false;
  adoptKey({ lab, key, role: me.role, seat: me.seat, ...me.lab, unsaved: true });
  localStorage.removeItem(entry);
  return true;
}

export const recoverSeat = (lab: string): Promise<boolean> => recover(lab, JOINING);

export const recoverReplacement = (old: SavedKey): Promise<boolean> => recover(old.lab, replacing(old));

/** Marks those that have been revoked or replaced since they were last used. Silence from the server marks none. */
export async function checkKeys(held: readonly SavedKey[]): Promise<void> {
  await Promise.allSettled(
    held.map(async (savedKey) => {
      const { lab, key, dead = "shut out" } = savedKey;
      if (await identify(lab, key)) updateSavedKey(key, { dead: undefined });
      else if (!(await recoverReplacement(savedKey))) updateSavedKey(key, { dead });
    }),
  );
}

export function takeSeat(lab: string, invitation: string, about: Me["lab"], name: string): Promise<SavedKey> {
  return withPendingKey(lab, JOINING, async (key) => {
    const json = { name, key, uniqueName: true };
    const { seat } = await requestJson<{ seat: string }>(`/labs/${lab}/seats`, { key: invitation, json });
    const savedKey: SavedKey = { lab, key, seat, role: "player", unsaved: true, ...about };
    adoptKey(savedKey);
    return savedKey;
  });
}

/** Gives their key. */
export function addReferee(lab: Lab, name: string): Promise<string> {
  return withPendingKey(lab.id, `referee.${name.trim()}`, async (key) => {
    await lab.requestJson("/referees", { json: { name, key } });
    return key;
  });
}

export function keyPath(seat: string | null, replaceShared: boolean): string {
  return `/seats/${seat}/key?shared=${replaceShared ? "replace" : "keep"}`;
}

export function replaceOwnKey(lab: Lab, replaceShared: boolean): Promise<void> {
  const old = lab.savedKey;
  return withPendingKey(lab.id, replacing(old), async (key) => {
    await lab.requestJson(keyPath(old.seat, replaceShared), { json: { key } });
    adoptKey({ ...old, key, push: undefined, unsaved: true });
  });
}
