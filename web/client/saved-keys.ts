import { signal } from "@preact/signals";
import * as v from "valibot";

const STORAGE_KEY = "athanor.passes";

const savedKeySchema = v.object({
  lab: v.string(),
  key: v.string(),
  role: v.picklist(["referee", "player", "spectator"]),
  seat: v.nullable(v.string()),
  name: v.string(),
  rulebook: v.string(),
  /** Whose seat it is. */
  holder: v.optional(v.string()),
  /** Its holder has yet to put the link somewhere safe. */
  unsaved: v.optional(v.boolean()),
  /** The channel that pushes to this device. */
  push: v.optional(v.string()),
  /** The last commit whose news has been read. */
  seen: v.optional(v.string()),
});

/** One link that this browser has been let in by. */
export type SavedKey = v.InferOutput<typeof savedKeySchema>;

const storedSchema = v.fallback(v.pipe(v.string(), v.parseJson(), v.array(savedKeySchema)), []);
const read = (): SavedKey[] => v.parse(storedSchema, localStorage.getItem(STORAGE_KEY));

/** The latest opened first. */
export const savedKeys = signal(read());

addEventListener("storage", () => {
  savedKeys.value = read();
});

// Read afresh, as another tab may have added a key that exists nowhere else.
function rewrite(change: (held: SavedKey[]) => SavedKey[]): void {
  savedKeys.value = change(read());
  localStorage.setItem(STORAGE_KEY, JSON.stringify(savedKeys.peek()));
}

/** Each tab keeps to its own seat, so that one browser can be both referee and player. */
export function selectKey(savedKey: SavedKey): void {
  sessionStorage.setItem(`athanor.seat.${savedKey.lab}`, savedKey.key);
  rewrite((held) => [
    { ...held.find(({ key }) => key === savedKey.key), ...savedKey },
    ...held.filter(({ key }) => key !== savedKey.key),
  ]);
}

export function updateSavedKey(key: string, notes: Partial<SavedKey>): void {
  rewrite((held) => held.map((savedKey) => (savedKey.key === key ? { ...savedKey, ...notes } : savedKey)));
}

export function forgetKey(key: string): void {
  rewrite((held) => held.filter((savedKey) => savedKey.key !== key));
}

export function savedKeysFor(lab: string): SavedKey[] {
  return savedKeys.value.filter((savedKey) => savedKey.lab === lab);
}

export function currentKey(lab: string): SavedKey | undefined {
  const held = savedKeysFor(lab);
  return held.find(({ key }) => key === sessionStorage.getItem(`athanor.seat.${lab}`)) ?? held[0];
}

export function describeKey({ role, holder }: SavedKey): string {
  return role === "player" ? (holder ?? "Player") : role === "referee" ? "Referee" : "Spectator";
}
