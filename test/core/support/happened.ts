import { type Commit, type LabEvent, project } from "../../../core/state/commit.ts";

export type AnyEvent = LabEvent & Record<string, any>;

/** A stretch of the log. */
export class Happened {
  constructor(
    readonly commits: readonly Commit[],
    readonly created?: string,
  ) {}

  get events(): AnyEvent[] {
    return this.commits.flatMap((commit) => commit.events);
  }

  get types(): string[] {
    return this.events.map((event) => event.type);
  }

  /** Each roll as its purpose and notation, such as `Rating 1d4`. */
  get rolls(): string[] {
    return this.all("roll").map(({ purpose, notation }) => `${purpose} ${notation}`);
  }

  get atTable(): Happened {
    return new Happened(project(this.commits, "table"));
  }

  all(type: string): AnyEvent[] {
    return this.events.filter((event) => event.type === type);
  }

  one(type: string): AnyEvent {
    const events = this.all(type);
    if (events.length !== 1) throw new Error(`${events.length} ${type} events among: ${this.types.join(", ")}`);
    return events[0]!;
  }
}
