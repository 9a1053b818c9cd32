/**
 * Replaces the runtime's randomness, from which a lab gets its seeds and the ids that go into its dice. Only tests load
 * this. Each length of array has its own stream, so a push message that is sent late shifts no id. It uses nothing from
 * outside itself, since a browser is given it as text.
 */
export function seedRandomness(seed) {
  const drawn = new Map();
  crypto.getRandomValues = (array) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    const draw = drawn.get(bytes.length) ?? 0;
    drawn.set(bytes.length, draw + 1);
    for (let index = 0; index < bytes.length; index++) {
      // FNV-1a.
      let hash = 0x811c9dc5;
      for (const letter of `${index} ${draw} ${bytes.length} ${seed}`)
        hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
      bytes[index] = hash >>> 24;
    }
    return array;
  };
}
