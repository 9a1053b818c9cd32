import { hashKey, type LinkRole, newKey } from "../shared/keys.ts";
import { deleteKey, insertKey, type KeyRow } from "../store/labs.ts";
import type { Ledger } from "./ledger.ts";

/** A key that belongs to no seat, and so is kept whole to be shown again. */
export function linkKey(lab: string, role: LinkRole, key: string = newKey()): KeyRow {
  return { lab, hash: hashKey(key), role, seat: null, plain: key };
}

export async function replaceKeys(ledger: Ledger, old: readonly KeyRow[], fresh: readonly KeyRow[]): Promise<void> {
  const { db, disconnect } = ledger.deps;
  await ledger.writeBesideLog(
    [...old.map((key) => deleteKey(db, key)), ...fresh.map((key) => insertKey(db, key))],
    () => {
      ledger.keys = [...ledger.keys.filter((key) => !old.includes(key)), ...fresh];
    },
  );
  disconnect(old.map(({ hash }) => hash));
}

export async function reissueLink(ledger: Ledger, role: LinkRole): Promise<string> {
  const key = newKey();
  await replaceKeys(
    ledger,
    ledger.keys.filter((old) => old.role === role),
    [linkKey(ledger.lab.id, role, key)],
  );
  return key;
}
