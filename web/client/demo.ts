import type { Command, Kinds, Open } from "../../core/state/state.ts";
import { DAY, HOUR, WEEK } from "../../core/text/time.ts";

/** Gives the id of what the command made, or an empty string. */
type Send = (command: Command) => Promise<string>;

/** How a demo plays its lab. The dice are real, so it must come out well whatever they show. */
export interface DemoLab<K extends Kinds = Kinds> {
  referee: Send;
  /** The player whose seat the visitor gets. All that follows this player's last command is news to them. */
  visitor: Send;
  /** The lab as it stands now. */
  read(): Promise<Open<K>>;
}

export interface Demo<K extends Kinds = Kinds> {
  name: string;
  settings?: object;
  lab?: object;
  play(lab: DemoLab<K>): Promise<void>;
}

/** The id of a page in the starter book. */
export function pageNamed({ recipes }: Open, name: string): string {
  const page = Object.values(recipes).find((recipe) => recipe.name === name);
  if (!page) throw new Error(`The starter book has no ${name}`);
  return page.id;
}

/** Gives a character some of each. Goods that the rules know nothing of still fill the room's shelves. */
export async function stock({ referee }: DemoLab, character: string, goods: Record<string, number>): Promise<void> {
  for (const [name, units] of Object.entries(goods)) await referee({ type: "lot.add", character, name, units });
}

/** The first morning of summer, where every demo's story begins. It goes on by whole days, so it ends by day. */
export const SUMMER_MORNING = 13 * WEEK + 9 * HOUR;

/** Slow enough that a visit is over before dusk. */
export const DEMO_RATE = DAY / HOUR;
