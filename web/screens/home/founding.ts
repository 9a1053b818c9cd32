import type { View } from "../../../core/lab/state.ts";
import { ask, sendCommand } from "../../lab/client.ts";
import { type Pass, present } from "../../lab/keyring.ts";
import type { Pages } from "../../rulebooks/pages.ts";

interface Founded {
  id: string;
  keys: { referee: string };
}

export interface Charter {
  name: string;
  rulebook: string;
  settings?: object;
  lab?: object;
}

async function refereeOfNew(charter: Charter): Promise<Pass> {
  const { id, keys } = await ask<Founded>("/labs", { json: charter });
  const { seat } = await ask<{ seat: string }>(`/labs/${id}/me`, { key: keys.referee });
  return { lab: id, key: keys.referee, role: "referee", seat, name: charter.name, rulebook: charter.rulebook };
}

/** Gives the new lab's id. */
export async function found(charter: Charter): Promise<string> {
  const pass = await refereeOfNew(charter);
  present({ ...pass, unsaved: true });
  return pass.lab;
}

/** A real lab, played forward through the API, with the visitor as its referee. */
export async function foundDemo({ book, demo: { play, ...charter } }: Pages): Promise<string> {
  const pass = await refereeOfNew({ ...charter, rulebook: book.id });
  const { open } = await ask<View>(`/labs/${pass.lab}/state`, { key: pass.key });
  await play({
    send: async (command) => (await sendCommand(pass.lab, pass.key, command)).created ?? "",
    recipe: (name) => Object.values(open.recipes).find((recipe) => recipe.name === name)?.id,
  });
  present(pass);
  return pass.lab;
}
