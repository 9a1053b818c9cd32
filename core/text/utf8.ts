// Every runtime has it, but `core` is checked without any one runtime's types.
declare const TextEncoder: new () => { encode(text: string): Uint8Array<ArrayBuffer> };

// One for all: in a Worker, making an encoder takes longer than hashing a key.
const encoder = new TextEncoder();

export const utf8 = (text: string): Uint8Array<ArrayBuffer> => encoder.encode(text);
