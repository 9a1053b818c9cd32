// Every runtime has it, but `core` is checked without any one runtime's types.
declare const TextEncoder: new () => { encode(text: string): Uint8Array<ArrayBuffer> };

export const utf8 = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);
