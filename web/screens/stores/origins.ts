import { activityFinished } from "../../../core/features/bench/activities.ts";
import { lotAdded, lotTaken } from "../../../core/features/stores/lots.ts";
import type { Lot } from "../../../core/features/stores/state.ts";
import { tableRolled } from "../../../core/features/tables/rolling.ts";
import type { Commit } from "../../../core/state/commit.ts";
import { entriesOf } from "../../../core/state/register.ts";
import type { Lab } from "../../client/lab.ts";
import { logReader } from "../../client/log-reader.ts";

/** Where a lot came from. Every part that is split off has the same. */
export interface Origin {
  gameTime: number;
  /** Left out for what was bought or found. */
  maker?: string;
}

function note(origins: Map<string, Origin>, commits: readonly Commit[]): Map<string, Origin> {
  for (const { events, gameTime } of commits) {
    for (const [place, event] of events.entries()) {
      if (!lotAdded.is(event)) continue;
      const parent = event.from ? events.slice(0, place).findLast(lotTaken.is)?.lot : undefined;
      const work = events.find(activityFinished.is);
      const isFound = events.slice(0, place).some(tableRolled.table.is);
      const maker = work?.outcome === "success" && !isFound ? work.character : undefined;
      origins.set(event.lot, origins.get(parent ?? "") ?? { gameTime, maker });
    }
  }
  return origins;
}

const readers = new WeakMap<Lab, (log: readonly Commit[], basis: unknown) => Map<string, Origin>>();

/** By lot. The state holds only what is true now, so this is read from the log. */
export function originsIn(lab: Lab): ReadonlyMap<string, Origin> {
  const read = readers.get(lab) ?? logReader<Commit, Map<string, Origin>>((log) => note(new Map(), log), note);
  readers.set(lab, read);
  return read(lab.played, lab.voided);
}

/** What is left of the lot that a label was printed for. A part that this seat holds comes first. */
export function lotLabelled(lab: Lab, id: string): Lot | undefined {
  const { open, actor } = lab;
  const origins = originsIn(lab);
  const parts = entriesOf(open.lots).filter(
    (lot) => lot.id === id || (origins.has(id) && origins.get(lot.id) === origins.get(id)),
  );
  const isOwn = ({ character }: Lot): boolean =>
    open.characters[character]?.seat === actor.seat && !open.characters[character]?.shared;
  return parts.find(isOwn) ?? parts.find((lot) => lot.id === id) ?? parts[0];
}
