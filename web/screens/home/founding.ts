import type { View } from "../../../core/state/state.ts";
import { requestJson, sendCommand } from "../../client/http.ts";
import type { Me } from "../../client/lab.ts";
import type { Pages } from "../../client/rulebook-pages.ts";
import { type SavedKey, selectKey } from "../../client/saved-keys.ts";
import { requestWithPassphrase } from "./passphrase.tsx";

interface Founded {
  id: string;
  keys: { referee: string };
}

export interface NewLabBody {
  name: string;
  rulebook: string;
  settings?: object;
  lab?: object;
}

async function refereeOf({ id, keys }: Founded): Promise<SavedKey> {
  const { seat, lab } = await requestJson<Me>(`/labs/${id}/me`, { key: keys.referee });
  return { lab: id, key: keys.referee, role: "referee", seat, ...lab };
}

const refereeOfNew = async (founding: NewLabBody): Promise<SavedKey> =>
  refereeOf(await requestWithPassphrase("/labs", { json: founding }));

const IMPORT_PATIENCE_MS = 10 * 60 * 1000;

/** Gives the new lab's id. */
export async function restore(file: File): Promise<string> {
  const savedKey = await refereeOf(
    await requestWithPassphrase("/imports", { body: file, signal: AbortSignal.timeout(IMPORT_PATIENCE_MS) }),
  );
  selectKey({ ...savedKey, unsaved: true });
  return savedKey.lab;
}

/** Gives the new lab's id. */
export async function found(founding: NewLabBody): Promise<string> {
  const savedKey = await refereeOfNew(founding);
  selectKey({ ...savedKey, unsaved: true });
  return savedKey.lab;
}

/** A real lab, played forward through the API, with the visitor as its referee. */
export async function foundDemo({ book, demo: { play, ...founding } }: Pages): Promise<string> {
  const savedKey = await refereeOfNew({ ...founding, rulebook: book.id });
  const { open } = await requestJson<View>(`/labs/${savedKey.lab}/state`, { key: savedKey.key });
  await play({
    send: async (command) => (await sendCommand(savedKey.lab, savedKey.key, command)).created ?? "",
    recipe(name) {
      const page = Object.values(open.recipes).find((recipe) => recipe.name === name);
      if (!page) throw new Error(`The starter book has no ${name}`);
      return page.id;
    },
  });
  selectKey(savedKey);
  return savedKey.lab;
}
