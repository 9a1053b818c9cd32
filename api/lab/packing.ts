import { HOLDERS } from "../../core/state/copy-on-use.ts";
import type { State } from "../../core/state/state.ts";
import type { Usage } from "./daily-budget.ts";

// A snapshot as texts of JSON. Most visits to a cold lab only read its log, and many commands never open its recipe book, so
// each large part of the state has a text of its own, which is read when something first asks for that part.

export interface Snapshot {
  state: State;
  usage: Usage;
}

/** In characters. Below this, putting a part off saves nothing. */
const LARGE = 20_000;

interface Address {
  holders: string[];
  key: string;
}

export function pack({ state, usage }: Snapshot): string[] {
  const [addresses, texts]: [Address[], string[]] = [[], []];
  function outline(holder: object, holders: string[]): object {
    const parts = Object.entries(holder).map(([key, part]) => {
      if (HOLDERS.includes(key)) return [key, outline(part, [...holders, key])];
      const json = JSON.stringify(part ?? null);
      if (json.length < LARGE) return [key, part];
      addresses.push({ holders, key });
      texts.push(json);
      return [key, null];
    });
    return Object.fromEntries(parts);
  }
  return [JSON.stringify({ state: outline(state, []), usage, addresses }), ...texts];
}

function parseOnUse(holder: object, key: string, read: () => string): void {
  function set(value: unknown): unknown {
    Object.defineProperty(holder, key, { value, writable: true });
    return value;
  }
  Object.defineProperty(holder, key, { get: () => set(JSON.parse(read())), set });
}

/** `read` gives each text by its place in what `pack` gave. */
export function unpack(read: (text: number) => string): Snapshot {
  const { addresses, ...snapshot }: Snapshot & { addresses: Address[] } = JSON.parse(read(0));
  for (const [at, { holders, key }] of addresses.entries()) {
    const holder = holders.reduce<object>((outer, inner) => Reflect.get(outer, inner), snapshot.state);
    parseOnUse(holder, key, () => read(at + 1));
  }
  return snapshot;
}
