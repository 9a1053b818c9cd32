import { seedHash } from "../dice/faces.ts";
import { clockSet, gameTimeAt } from "../engine/clock.ts";
import type { Seeds } from "../engine/dice-source.ts";
import { eventOf } from "../engine/step.ts";
import { seedChanged } from "../features/seeds/seeds.ts";
import type { Commit } from "../state/commit.ts";
import type { Open } from "../state/state.ts";

/** What an imported lab begins its new life with: the clock paused where the export left it, and seeds of its own. */
export function restoringCommits(
  open: Open,
  exportedAt: string,
  seeds: Seeds,
  { id, at, by }: Pick<Commit, "id" | "at" | "by">,
): Commit[] {
  const gameTime = gameTimeAt(open.clock, Date.parse(exportedAt));
  const reseeded = (["open", "secret"] as const).map((lane) =>
    eventOf(seedChanged, { lane, hash: seedHash(seeds[lane]), restored: true }),
  );
  // Apart, for a rewind can undo the pause but must leave the seeds.
  return [
    { id, at, gameTime, by, events: [eventOf(clockSet, { rate: 0 })] },
    { id: `${id}-seeds`, at, gameTime, by, events: reseeded },
  ];
}
