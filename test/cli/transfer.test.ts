import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { jsonlWriter } from "../../core/stored/export-format.ts";
import { foundLab } from "../support/lab.ts";
import { CLI, type Server, startServer, temporaryFolder } from "../support/server.ts";

let server: Server;
beforeAll(async () => {
  server = await startServer();
});

const athanor = (...args: string[]) =>
  spawnSync(process.execPath, [CLI, ...args], { encoding: "utf8", timeout: 20_000 });

const get = (lab: string, path: string, key: string) =>
  fetch(`${server.url}/api/v1/labs/${lab}${path}`, { headers: { Authorization: `Bearer ${key}` } });

async function sample(...commands: object[]) {
  const lab = await foundLab(server.url, { rulebook: "opera" });
  for (const command of commands) await lab.send(command);
  const file = await (await get(lab.id, "/export?format=jsonl", lab.keys.referee)).text();
  const [header, ...rest] = file
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return { file, header, commits: rest.slice(0, -1) };
}

test("100,000 commits stream in and out", { timeout: 180_000 }, async () => {
  const { header, commits } = await sample({ type: "clock.advance", seconds: 1 });
  const [founding, advance] = commits;
  const writer = jsonlWriter({ ...header, commits: 100_000 });
  const advanceTo = (to: number) => ({
    ...advance,
    id: `advance-${to}`,
    gameTime: to - 1,
    events: [{ ...advance.events[0], to }],
  });
  async function* pages() {
    yield Buffer.from(writer.start());
    for (let from = 0; from < 100_000; from += 1000) {
      const page = Array.from({ length: 1000 }, (_, index) => (from + index ? advanceTo(from + index) : founding));
      yield Buffer.from(writer.page(page, () => false));
    }
    yield Buffer.from(writer.end());
  }
  // workerd may drop a connection after a chunked upload, so no later request is to reuse this one.
  const sending: any = { method: "POST", headers: { Connection: "close" }, body: pages(), duplex: "half" };
  const answer = await fetch(`${server.url}/api/v1/imports`, sending);
  const { id, keys, detail }: any = await answer.json();
  expect(answer.status, detail).toBe(201);
  const exported = await get(id, "/export?format=jsonl", keys.referee);
  expect(exported.headers.get("Content-Length")).toBeNull();
  const lines = (await exported.text()).trim().split("\n");
  expect(JSON.parse(lines[100_000]!)).toEqual(advanceTo(99_999));
  expect(JSON.parse(lines.at(-1)!)).toMatchObject({ type: "end", commits: 100_002 });
});

describe("athanor verify", () => {
  const ROLL = { type: "dice.roll", notation: "1d20" };
  const played = () => sample(ROLL, { ...ROLL, faces: [4] }, { type: "seed.reveal", lane: "open" }, ROLL);

  function verify(text: string) {
    const path = join(temporaryFolder(), "lab.jsonl");
    writeFileSync(path, text);
    return athanor("verify", path);
  }

  test("passes a real export, even as Windows saves it", async () => {
    const { file } = await played();
    for (const text of [file, `\uFEFF${file.replaceAll("\n", "\r\n")}`]) {
      const { status, stdout } = verify(text);
      expect(stdout).toContain("1 verified, 1 typed in, 0 overridden, 1 under a seed");
      expect(status).toBe(0);
    }
  });

  test("fails on one changed face, even with the checksum made again", async () => {
    const { file, header, commits } = await played();
    const [roll] = commits[1].events;
    roll.total = (roll.total % 20) + 1;
    roll.faces = [roll.total];
    const writer = jsonlWriter(header);
    const changed = writer.start() + writer.page(commits, () => false);
    for (const [end, damaged] of [
      [file.trim().split("\n").at(-1), true],
      [writer.end(), false],
    ]) {
      const { status, stderr } = verify(changed + end);
      expect(stderr).toContain(`Commit ${commits[1].id}: The roll “Free roll” shows ${roll.total}, but its seed gives`);
      expect([status, stderr.includes("checksum")]).toEqual([1, damaged]);
    }
  });
});

describe("athanor reissue", () => {
  test("gives a new referee's link for a page's address, and ends the old one", async () => {
    const lab = await foundLab(server.url, { rulebook: "opera" });
    const { stdout, stderr } = athanor("reissue", lab.link(lab.keys.spectator), "--data", server.data);
    const key = /#key=(\S+)/.exec(stdout)?.[1] ?? "";
    expect(stdout, stderr).toContain(lab.link(key));
    expect(await lab.call("/me", key)).toMatchObject({ role: "referee" });
    expect((await get(lab.id, "/me", lab.keys.referee)).status).toBe(401);
  });

  test("says when there is no such lab, or no server", () => {
    const lab = "0".repeat(20);
    for (const [data, cause] of [
      [server.data, "no such lab"],
      [temporaryFolder(), "No server is running"],
    ]) {
      expect(athanor("reissue", lab, "--data", data!)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining(cause!),
      });
    }
  });
});
