import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { ask, type Call, Refused } from "../../client/http.ts";
import { TextField } from "../../ui/text-field.tsx";

/** Undefined until the server asks for one. */
const passphrase = signal<string | undefined>(undefined);

export async function askWithPassphrase<Answer>(path: string, call: Call): Promise<Answer> {
  try {
    return await ask(path, { ...call, key: encodeURIComponent(passphrase.peek() ?? "") });
  } catch (fault) {
    if (fault instanceof Refused && fault.code === "passphrase-needed") passphrase.value ??= "";
    throw fault;
  }
}

export function PassphraseField(): ComponentChildren {
  if (passphrase.value === undefined) return null;
  function type(text: string): void {
    passphrase.value = text;
  }
  return <TextField label="This server's passphrase" autoCapitalize="off" value={passphrase.value} onChange={type} />;
}
