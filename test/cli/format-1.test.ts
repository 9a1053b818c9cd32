import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import labs from "../fixtures/format-1/labs.json";
import { stateToday } from "../support/format-1.ts";
import { CLI, startServer, temporaryFolder } from "../support/server.ts";

const FOLDER = "test/fixtures/format-1";

test("format 1's data folder opens whole", async () => {
  const data = temporaryFolder();
  execFileSync("tar", ["-xzf", `${FOLDER}/data-folder.tar.gz`, "-C", data]);
  const { url } = await startServer({ data });
  for (const [rulebook, { id, keys }] of Object.entries(labs)) {
    const answer = await fetch(`${url}/api/v1/labs/${id}/state`, {
      headers: { Authorization: `Bearer ${keys.referee}` },
    });
    expect(await answer.json()).toEqual(
      stateToday(JSON.parse(readFileSync(`${FOLDER}/${rulebook}.state.json`, "utf8"))),
    );
  }
});

test.each(Object.keys(labs))("the dice of format 1's %s export verify", (rulebook) => {
  const printed = execFileSync(process.execPath, [CLI, "verify", `${FOLDER}/${rulebook}.jsonl`], { encoding: "utf8" });
  expect(printed).toMatch(/Rolls: \d{2,} verified/);
});
