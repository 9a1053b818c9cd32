import { formatNumber } from "../../core/text/words.ts";
import { Problem } from "../shared/problem.ts";

/** No commit is longer, for it had to fit in a row of D1, which takes 2.2 MB under `athanor serve`. */
const LONGEST_LINE = 2_300_000;

export const LINE_TOO_LONG = "That file has a line that is longer than this server's database can hold.";

/** The lines of a body, a chunk's worth at a time. Leaving early doesn't cancel it. */
export async function* linesOf(body: ReadableStream<Uint8Array>, mostBytes: number): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let [rest, bytes] = ["", 0];
  for await (const chunk of body.values({ preventCancel: true })) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
    bytes += chunk.byteLength;
    if (bytes > mostBytes) {
      const limit = `This server takes exports of up to ${formatNumber(mostBytes / 1_000_000)} MB`;
      throw new Problem(413, "too-large", `${limit}. Its operator can raise that, and athanor serve takes far more.`);
    }
    if (lines.some(({ length }) => length > LONGEST_LINE)) throw new Problem(413, "too-large", LINE_TOO_LONG);
    rest = lines.pop() ?? "";
    yield lines;
  }
  yield [rest + decoder.decode()];
}
