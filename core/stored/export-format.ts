import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import * as v from "valibot";
import type { Commit } from "../state/commit.ts";
import { utf8 } from "../text/utf8.ts";

/** Every later release must go on reading each format that an earlier one wrote. */
export const FORMAT = 1;
export const MAGIC = "athanor-lab";

const time = v.pipe(
  v.string(),
  v.isoTimestamp(),
  v.check((text) => !Number.isNaN(Date.parse(text)), "must be a real date"),
);
const count = v.pipe(v.number(), v.integer(), v.minValue(0));

export const headerSchema = v.object({
  type: v.literal(MAGIC),
  format: count,
  rulebook: v.string(),
  name: v.string(),
  audience: v.picklist(["table", "referee"]),
  exportedAt: time,
  /** So that a file that is too long can be refused at once. A table's export doesn't say. */
  commits: v.optional(count),
});

export const trailerSchema = v.object({ type: v.literal("end"), commits: count, sha256: v.string() });

export const commitSchema = v.strictObject({
  id: v.pipe(v.string(), v.nonEmpty(), v.maxLength(200)),
  at: time,
  gameTime: count,
  by: v.nullable(v.pipe(v.string(), v.maxLength(200))),
  events: v.pipe(
    v.array(v.looseObject({ type: v.string(), audience: v.picklist(["table", "referee"]) })),
    v.nonEmpty(),
  ),
});

export type Header = v.InferOutput<typeof headerSchema>;

/** Over each line and a line feed, so that a change of line ends is no damage. */
export class Checksum {
  private readonly hash = sha256.create();

  add(lines: string): string {
    this.hash.update(utf8(lines));
    return lines;
  }

  hex(): string {
    return bytesToHex(this.hash.digest());
  }
}

export interface Writer {
  start(): string;
  page(commits: readonly Commit[], isVoid: (commit: Commit) => boolean): string;
  end(): string;
}

export function jsonlWriter(header: Omit<Header, "type" | "format">): Writer {
  const checksum = new Checksum();
  const lineOf = (value: object): string => `${JSON.stringify(value)}\n`;
  let commits = 0;
  return {
    start: () => checksum.add(lineOf({ type: MAGIC, format: FORMAT, ...header })),
    page(page) {
      commits += page.length;
      return checksum.add(page.map(lineOf).join(""));
    },
    end: () => lineOf({ type: "end", commits, sha256: checksum.hex() }),
  };
}
