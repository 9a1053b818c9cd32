// Streams one export through the fold that pages and the server use, and prints what it cost.
import { createReadStream } from "node:fs";
import { blankState, fold } from "../../../core/lab/replay.ts";
import { opera } from "../../../core/rulebooks/opera/index.ts";

const from = performance.now();
const state = blankState(opera);
let [rest, folded] = ["", 0];
for await (const chunk of createReadStream(process.argv[2]!, "utf8")) {
  const lines = (rest + chunk).split("\n");
  rest = lines.pop()!;
  // Many commits to a parse, as in a socket's frame. The file's first line and its last are no commits.
  const commits = JSON.parse(`[${lines}]`).filter((line: object) => "events" in line);
  fold(opera, state, commits);
  folded += commits.length;
}
const seconds = (performance.now() - from) / 1000;
console.log(JSON.stringify({ folded, seconds, megabytes: (process.resourceUsage().maxRSS * 1024) / 1e6 }));
