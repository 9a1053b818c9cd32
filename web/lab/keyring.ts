import { signal } from "@preact/signals";
import * as v from "valibot";

const SHELF = "athanor.passes";

const passSchema = v.object({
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
export type Pass = v.InferOutput<typeof passSchema>;

const shelfSchema = v.fallback(v.pipe(v.string(), v.parseJson(), v.array(passSchema)), []);
const read = (): Pass[] => v.parse(shelfSchema, localStorage.getItem(SHELF));

/** The latest opened first. */
export const passes = signal(read());

addEventListener("storage", () => {
  passes.value = read();
});

// Read afresh, as another tab may have added a key that exists nowhere else.
function rewrite(change: (held: Pass[]) => Pass[]): void {
  passes.value = change(read());
  localStorage.setItem(SHELF, JSON.stringify(passes.peek()));
}

/** Each tab keeps to its own seat, so that one browser can be both referee and player. */
export function present(pass: Pass): void {
  sessionStorage.setItem(`athanor.seat.${pass.lab}`, pass.key);
  rewrite((held) => [
    { ...held.find(({ key }) => key === pass.key), ...pass },
    ...held.filter(({ key }) => key !== pass.key),
  ]);
}

export function annotate(key: string, notes: Partial<Pass>): void {
  rewrite((held) => held.map((pass) => (pass.key === key ? { ...pass, ...notes } : pass)));
}

export function surrender(key: string): void {
  rewrite((held) => held.filter((pass) => pass.key !== key));
}

export function passesTo(lab: string): Pass[] {
  return passes.value.filter((pass) => pass.lab === lab);
}

export function currentPass(lab: string): Pass | undefined {
  const held = passesTo(lab);
  return held.find(({ key }) => key === sessionStorage.getItem(`athanor.seat.${lab}`)) ?? held[0];
}

export function describePass({ role, holder }: Pass): string {
  return role === "player" ? (holder ?? "Player") : role === "referee" ? "Referee" : "Spectator";
}
