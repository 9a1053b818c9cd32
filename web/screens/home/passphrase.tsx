import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { RequestError, type RequestOptions, requestJson } from "../../client/http.ts";
import { TextField } from "../../ui/text-field.tsx";

/** Undefined until the server asks for one. */
const passphrase = signal<string | undefined>(undefined);

export async function requestWithPassphrase<Answer>(path: string, request: RequestOptions): Promise<Answer> {
  try {
    return await requestJson(path, { ...request, key: encodeURIComponent(passphrase.peek() ?? "") });
  } catch (fault) {
    if (fault instanceof RequestError && fault.code === "passphrase-needed") passphrase.value ??= "";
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
