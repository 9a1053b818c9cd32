// Streams one export through the fold that pages and the server use, and prints what it cost.
import { createReadStream } from "node:fs";
import { blankState, fold } from "../../../core/lab/replay.ts";
import { opera } from "../../../core/rulebooks/opera/index.ts";

const from = performance.now();
const state = blankState(opera);
let [rest, folded] = ["", 0];
for await (const chunk of createReadStream(process.argv[2]!, { encoding: "utf8", highWaterMark: 1 << 18 })) {
  const lines = (rest + chunk).split("\n");
  rest = lines.pop()!;
  for (const line of lines) {
    const commit = JSON.parse(line);
    // The first line and the last are no commits.
    if (!commit.events) continue;
    fold(opera, state, [commit]);
    folded++;
  }
}
const seconds = (performance.now() - from) / 1000;
console.log(JSON.stringify({ folded, seconds, megabytes: (process.resourceUsage().maxRSS * 1024) / 1e6 }));
