import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Timer } from "../state/state.ts";
import { utf8 } from "../text/utf8.ts";

/** 80 bits: no two of a lab's commits will share them. */
export function digestOf(...parts: unknown[]): string {
  return bytesToHex(sha256(utf8(JSON.stringify(parts)))).slice(0, 20);
}

/** A retry gets the same id, and the sender's key goes into the dice, so the server can't pick them alone. */
export function commandId(seat: string, idempotencyKey: string): string {
  return digestOf("command", seat, idempotencyKey);
}

export function timerId({ kind, subject, due, beat }: Timer, epoch: string): string {
  return digestOf("timer", kind, subject, due, beat, epoch);
}

/** A command or timer with too many events for one row is several commits. The first has the id of the whole. */
export function partId(whole: string, index: number): string {
  return index === 0 ? whole : `${whole}-part${index + 1}`;
}

export function wholeOf(commit: string): string {
  return commit.replace(/-part\d+$/, "");
}
