// The scripts, with the real Wrangler: on a local database, and against a stand-in for Cloudflare's API on loopback.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { Miniflare, Response } from "miniflare";
import { expect, onTestFinished, test } from "vitest";
import labs from "../fixtures/format-1/labs.json";
import { temporaryFolder } from "../support/server.ts";

const FORMAT_1 = readFileSync("test/fixtures/format-1/database.sql", "utf8");
/** As long as release 1 could store, with all that could break where it is cut. */
const LONG = JSON.stringify(["it's; \\n 錬😀''".repeat(70_000)]);

function project(): string {
  const folder = temporaryFolder();
  cpSync("wrangler.toml", join(folder, "wrangler.toml"));
  symlinkSync(resolve("dist"), join(folder, "dist"), "junction");
  return folder;
}

function run(cwd: string, script: string, args: string[], more: object = {}): Promise<{ ok: boolean; said: string }> {
  const env = {
    PATH: process.env.PATH,
    HOME: cwd,
    WRANGLER_SEND_METRICS: "false",
    WRANGLER_SEND_ERROR_REPORTS: "false",
    WRANGLER_HIDE_BANNER: "true",
    ...more,
  };
  return new Promise((done) =>
    execFile(process.execPath, [resolve(`scripts/${script}.js`), ...args], { cwd, env }, (fault, out, err) =>
      done({ ok: !fault, said: out + err }),
    ),
  );
}

/** Starts the built Worker on the project's local database. */
async function opened<T>(folder: string, look: (db: any, worker: Miniflare) => Promise<T>): Promise<T> {
  const worker = new Miniflare({
    cf: false,
    compatibilityDate: "2026-04-01",
    scriptPath: "dist/worker/index.js",
    modules: true,
    modulesRules: [{ type: "ESModule", include: ["**/*.js"] }],
    bindings: { REQUESTS_A_MINUTE: "100", WEBHOOK_HOSTS: "" },
    // These labs have channels with news waiting, which must go nowhere.
    outboundService: () => new Response("ok"),
    d1Persist: join(folder, ".wrangler/state/v3/d1"),
    d1Databases: { DB: "DB" },
    durableObjects: { LABORATORY: { className: "Laboratory", useSQLite: true } },
  });
  try {
    expect((await worker.dispatchFetch("http://localhost/api/v1/health")).status).toBe(200);
    return await look(await worker.getD1Database("DB"), worker);
  } finally {
    await worker.dispose();
  }
}

const SCHEMA = "SELECT type, name FROM sqlite_master ORDER BY name";

test("a backup with triggers and a very long row is restored whole, over a database that is in use", {
  timeout: 90_000,
}, async () => {
  const folder = project();
  const schema = await opened(folder, async (db) => (await db.prepare(SCHEMA).all()).results);
  writeFileSync(join(folder, "format-1.sql"), FORMAT_1);
  expect(await run(folder, "restore", ["format-1.sql", "--local"])).toMatchObject({ ok: true });
  await opened(folder, (db) =>
    db
      .prepare(
        "INSERT INTO commits (lab, row, id, at, game_time, events, for_table) VALUES ('long', 1, '', '', 0, ?, 1)",
      )
      .bind(LONG)
      .run(),
  );
  expect(await run(folder, "backup", ["saved.sql", "--local"])).toMatchObject({ ok: true });
  expect(statSync(join(folder, "saved.sql")).mode & 0o077).toBe(0);
  expect((await run(folder, "backup", ["saved.sql", "--local"])).said).toContain("already exists");

  expect((await run(folder, "restore", ["saved.sql", "--local"])).said).toContain("add --replace");
  writeFileSync(join(folder, "cut.sql"), FORMAT_1.slice(0, FORMAT_1.lastIndexOf("INSERT INTO commits")));
  expect((await run(folder, "restore", ["cut.sql", "--local", "--replace"])).said).toContain("isn't a whole backup");
  expect(await run(folder, "restore", ["saved.sql", "--local", "--replace"])).toMatchObject({ ok: true });

  await opened(folder, async (db, worker) => {
    expect((await db.prepare(SCHEMA).all()).results).toEqual(schema);
    expect((await db.prepare("SELECT events FROM commits WHERE lab = 'long'").first("events")) === LONG).toBe(true);
    for (const { id, keys } of Object.values(labs)) {
      const headers = { Authorization: `Bearer ${keys.referee}` };
      expect((await worker.dispatchFetch(`http://localhost/api/v1/labs/${id}/me`, { headers })).status).toBe(200);
    }
  });
});

/** Gives the environment that points Wrangler at it. */
async function standIn(answer: (path: string) => { status: number; body: object }): Promise<object> {
  const server = createServer((request, response) => {
    const { status, body } = answer(request.url!);
    request.resume();
    response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return {
    CLOUDFLARE_API_BASE_URL: `http://127.0.0.1:${(server.address() as any).port}`,
    CLOUDFLARE_API_TOKEN: "made-up",
    CLOUDFLARE_ACCOUNT_ID: "account",
  };
}

const refusal = (code: number) => ({ status: 400, body: { success: false, errors: [{ code, message: "No." }] } });

test("a backup finds the database by its name, since the config has no id", async () => {
  const asked: string[] = [];
  const env = await standIn((path) => {
    asked.push(path);
    const result = [{ name: "athanor", uuid: "its-id" }];
    return path.includes("/database?") ? { status: 200, body: { success: true, result } } : refusal(1);
  });
  expect((await run(project(), "backup", [], env)).said).toContain("No backup was made.");
  expect(asked).toContain("/accounts/account/d1/database/its-id/export");
});

test("the deployed Worker may send to another Worker, which no local run can show", () => {
  const { compatibility_flags } = JSON.parse(readFileSync("dist/worker/wrangler.json", "utf8"));
  expect(compatibility_flags).toContain("global_fetch_strictly_public");
});

test("a deploy to an account with no workers.dev subdomain says what to do", async () => {
  const { ok, said } = await run(project(), "deploy", [], await standIn(() => refusal(10063)));
  expect([ok, said]).toEqual([false, expect.stringContaining("open Workers & Pages")]);
});
