import * as v from "valibot";
import type { Draft } from "../../core/forms/field.ts";
import type { Command, View } from "../../core/state/state.ts";
import { requestJson, sendCommand } from "./http.ts";
import type { SavedKey } from "./saved-keys.ts";

// A seat and its first character are two requests, and either can fail. What was typed is kept until both are through.

const entryFor = (lab: string): string => `athanor.sheet.${lab}`;
const keptSchema = v.fallback(v.pipe(v.string(), v.parseJson(), v.record(v.string(), v.unknown())), {});

export const keptSheet = (lab: string): Draft => v.parse(keptSchema, localStorage.getItem(entryFor(lab)));

export const keepSheet = (lab: string, sheet: Draft): void =>
  localStorage.setItem(entryFor(lab), JSON.stringify(sheet));

export const dropSheet = (lab: string): void => localStorage.removeItem(entryFor(lab));

/** An earlier try may have landed unheard, and the sheet may have been changed since, so a second one looks first. */
export async function addFirstCharacter({ lab, key, seat }: SavedKey, command: Command, again: boolean): Promise<void> {
  const view = again ? await requestJson<View>(`/labs/${lab}/state`, { key }) : undefined;
  const landed = Object.values(view?.open.characters ?? {}).some((character) => character.seat === seat);
  if (!landed) await sendCommand(lab, key, command);
}
