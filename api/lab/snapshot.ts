import * as v from "valibot";
import { logFault } from "../shared/log.ts";
import { pack, type Snapshot, unpack } from "./packing.ts";

/** Keeps a cold start to a few dozen rows of D1. */
export const SNAPSHOT_EVERY = 20;
/** Each older snapshot lies about this many times further back, so an undo replays in proportion to how far it goes. */
const SPACING = 4;
/** A stored value holds 2 MB, and a character can take two bytes there. */
const CHUNK_CHARACTERS = 500_000;
const INDEX_KEY = "snapshot";

/** Where in the log a snapshot was taken, and what proves that it belongs to the log that D1 has now. */
export interface Place {
  row: number;
  commit: string;
  /** The row of the last rewind that voided any of the play before it, or 0. */
  rewind: number;
}

const entrySchema = v.object({
  row: v.number(),
  commit: v.string(),
  rewind: v.number(),
  version: v.string(),
  /** Of each of its texts. */
  lengths: v.array(v.number()),
});

type Entry = v.InferOutput<typeof entrySchema>;

/** For each text, the keys of its chunks. */
const keysOf = ({ row, lengths }: Entry): string[][] =>
  lengths.map((length, text) =>
    Array.from({ length: Math.ceil(length / CHUNK_CHARACTERS) }, (_, chunk) => `${INDEX_KEY}/${row}/${text}/${chunk}`),
  );

/** 0 for the nearest stretch behind the head, and one more for each stretch beyond. */
const stretchOf = (distance: number): number => Math.floor(Math.log2(distance / SNAPSHOT_EVERY) / Math.log2(SPACING));

/** Whether a replay that is this far from the end should leave a snapshot, for a later undo. */
export const isMilestone = (distance: number): boolean =>
  distance === 0 || (distance >= SNAPSHOT_EVERY && stretchOf(distance) !== stretchOf(distance - 1));

/** A lab's snapshots, in its object's storage. They are only short cuts: one that can't be used is passed over. */
export class Snapshots {
  /** A state that was read from here has lost a part, and must be loaded again. */
  damaged = false;

  /** Oldest first. */
  private constructor(
    private readonly storage: DurableObjectStorage,
    private entries: Entry[],
  ) {}

  static async open(storage: DurableObjectStorage): Promise<Snapshots> {
    const index = await storage.get(INDEX_KEY);
    const snapshots = new Snapshots(storage, v.is(v.array(entrySchema), index) ? index : []);
    await snapshots.keep(({ version }) => version === __STATE_VERSION__);
    return snapshots;
  }

  get newest(): Place | undefined {
    return this.entries.at(-1);
  }

  /** Gives nothing if it is damaged. If that shows only in a part that is read later, reading it throws. */
  readNewest(): Snapshot | undefined {
    const entry = this.entries.at(-1);
    if (!entry || this.textOf(entry, 0) === undefined) return undefined;
    return unpack((place) => {
      const text = this.textOf(entry, place);
      if (text !== undefined) return text;
      this.damaged = true;
      // So that the next load sees the damage at once.
      for (const key of keysOf(entry).flat()) this.storage.kv.delete(key);
      throw new Error("A part of a snapshot is missing");
    });
  }

  private textOf(entry: Entry, place: number): string | undefined {
    const text = keysOf(entry)
      [place]?.map((key) => this.storage.kv.get<string>(key))
      .join("");
    return text?.length === entry.lengths[place] ? text : undefined;
  }

  async save(place: Place, snapshot: Snapshot): Promise<void> {
    const texts = pack(snapshot);
    const entry = { ...place, version: __STATE_VERSION__, lengths: texts.map(({ length }) => length) };
    const values = keysOf(entry).flatMap((keys, text) =>
      keys.map((key, at) => [key, texts[text]?.slice(at * CHUNK_CHARACTERS, (at + 1) * CHUNK_CHARACTERS)]),
    );
    // The oldest of each stretch is kept, as it is the next to pass into the stretch behind.
    const stretches = this.entries.map(({ row }) => stretchOf(place.row - row));
    const thinned = this.entries.filter((_, at) => stretches[at] !== stretches[at - 1]);
    await this.replace([...thinned, entry], Object.fromEntries(values));
  }

  async keep(wanted: (entry: Entry) => boolean): Promise<void> {
    if (!this.entries.every(wanted)) await this.replace(this.entries.filter(wanted));
  }

  private async replace(entries: Entry[], values: Record<string, string> = {}): Promise<void> {
    const dropped = this.entries.filter((entry) => !entries.includes(entry));
    this.entries = entries;
    // With no await between them, these are one transaction.
    await Promise.all([
      ...dropped.map((entry) => this.storage.delete(keysOf(entry).flat())),
      this.storage.put({ ...values, [INDEX_KEY]: entries }, { noCache: true }),
    ]).catch(logFault);
  }
}
