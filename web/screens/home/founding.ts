import type { View } from "../../../core/state/state.ts";
import { ask, sendCommand } from "../../lab/client.ts";
import { type Pass, present } from "../../lab/keyring.ts";
import type { Me } from "../../lab/lab.ts";
import type { Pages } from "../../rulebooks/pages.ts";
import { askWithPassphrase } from "./passphrase.tsx";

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

async function refereeOf({ id, keys }: Founded): Promise<Pass> {
  const { seat, lab } = await ask<Me>(`/labs/${id}/me`, { key: keys.referee });
  return { lab: id, key: keys.referee, role: "referee", seat, ...lab };
}

const refereeOfNew = async (founding: NewLabBody): Promise<Pass> =>
  refereeOf(await askWithPassphrase("/labs", { json: founding }));

const IMPORT_PATIENCE_MS = 10 * 60 * 1000;

/** Gives the new lab's id. */
export async function restore(file: File): Promise<string> {
  const pass = await refereeOf(
    await askWithPassphrase("/imports", { body: file, signal: AbortSignal.timeout(IMPORT_PATIENCE_MS) }),
  );
  present({ ...pass, unsaved: true });
  return pass.lab;
}

/** Gives the new lab's id. */
export async function found(founding: NewLabBody): Promise<string> {
  const pass = await refereeOfNew(founding);
  present({ ...pass, unsaved: true });
  return pass.lab;
}

/** A real lab, played forward through the API, with the visitor as its referee. */
export async function foundDemo({ book, demo: { play, ...founding } }: Pages): Promise<string> {
  const pass = await refereeOfNew({ ...founding, rulebook: book.id });
  const { open } = await ask<View>(`/labs/${pass.lab}/state`, { key: pass.key });
  await play({
    send: async (command) => (await sendCommand(pass.lab, pass.key, command)).created ?? "",
    recipe: (name) => Object.values(open.recipes).find((recipe) => recipe.name === name)?.id,
  });
  present(pass);
  return pass.lab;
}
