import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { utf8 } from "../text/utf8.ts";

export interface RollInputs {
  step: string;
  purpose: string;
  occurrence: number;
}

const WORDS = 2 ** 32;

/** What the log shows of a seed until it is revealed. */
export function seedHash(seed: string): string {
  return bytesToHex(sha256(hexToBytes(seed)));
}

function* words(seed: string, { step, purpose, occurrence }: RollInputs): Generator<number, never> {
  const key = hexToBytes(seed);
  for (let block = 0; ; block++) {
    const mac = hmac(sha256, key, utf8(JSON.stringify([step, purpose, occurrence, block])));
    const view = new DataView(mac.buffer, mac.byteOffset, mac.byteLength);
    for (let offset = 0; offset < mac.length; offset += 4) yield view.getUint32(offset);
  }
}

/** Stored logs are verified against this derivation, so it can never change. */
export function facesFromSeed(seed: string, inputs: RollInputs, dice: readonly number[]): number[] {
  const stream = words(seed, inputs);
  return dice.map((sides) => {
    // Words past the last whole multiple of the sides would favour the low faces.
    const fair = WORDS - (WORDS % sides);
    let word = stream.next().value;
    while (word >= fair) word = stream.next().value;
    return (word % sides) + 1;
  });
}
