export type Audience = "table" | "referee";

export interface LabEvent {
  type: string;
  audience: Audience;
}

export interface Commit {
  id: string;
  at: string;
  gameTime: number;
  /** A seat, or null for a timer. */
  by: string | null;
  events: LabEvent[];
}

/** Checked against the stored schemas, and with every field of this release. Only `decode` makes one. */
export interface DecodedCommit extends Commit {
  decoded: true;
}

export type Role = "referee" | "player" | "spectator";

export interface Actor {
  role: Role;
  seat: string | null;
}

export function audienceOf(role: Role): Audience {
  return role === "referee" ? "referee" : "table";
}

export const isForTable = ({ events }: Commit): boolean => events.some(({ audience }) => audience === "table");

/** Every commit that leaves the server passes through here. One with no table event doesn't exist for the table. */
export function project(commits: readonly Commit[], viewer: Audience): Commit[] {
  return commits
    .map(({ id, at, gameTime, by, events }) => {
      const seen = viewer === "referee" ? events : events.filter((event) => event.audience === "table");
      return { id, at, gameTime, by, events: seen };
    })
    .filter(({ events }) => events.length > 0);
}
