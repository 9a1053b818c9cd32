// Streams one export through the decoding and the fold that pages and the server use, and prints what it cost.
import { openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { blankState, fold } from "../../../core/engine/fold.ts";
import { opera } from "../../../core/rulebooks/opera/index.ts";

import { decodeAll } from "../../../core/stored/decode.ts";

const from = performance.now();
const state = blankState(opera);
// On this thread: a read stream waits for another at every chunk, which times the machine's scheduler.
const [file, chunk, decoder] = [openSync(process.argv[2]!, "r"), Buffer.alloc(65_536), new StringDecoder()];
let [rest, folded] = ["", 0];
for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk)) {
  const lines = decoder.write(chunk.subarray(0, size)).split("\n");
  lines[0] = rest + lines[0];
  rest = lines.pop()!;
  // The file's first line and its last are no commits.
  const commits = lines.map((line) => JSON.parse(line)).filter((line) => "events" in line);
  fold(opera, state, decodeAll(opera, commits));
  folded += commits.length;
}
const seconds = (performance.now() - from) / 1000;
console.log(JSON.stringify({ folded, seconds, megabytes: (process.resourceUsage().maxRSS * 1024) / 1e6 }));
