import { Problem } from "../shared/problem.ts";

/** No commit is longer, for it has to fit in a row of D1. */
const LONGEST_LINE = 1_900_000;

/** The lines of a body, a chunk's worth at a time. Leaving early doesn't cancel it. */
export async function* linesOf(body: ReadableStream<Uint8Array>, mostBytes: number): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let [rest, bytes] = ["", 0];
  for await (const chunk of body.values({ preventCancel: true })) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
    bytes += chunk.byteLength;
    if (bytes > mostBytes || lines.some(({ length }) => length > LONGEST_LINE))
      throw new Problem(413, "too-large", "That file is far larger than an export that this server takes.");
    rest = lines.pop() ?? "";
    yield lines;
  }
  yield [rest + decoder.decode()];
}
