import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { version } from "../../package.json";
import { foundLab } from "../support/lab.ts";
import { startServer, temporaryFolder } from "../support/server.ts";

const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
const QUIETLY = ["--no-audit", "--no-fund", "--prefer-offline"];

// Without what the npm and Vitest around this test have set for their own children.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|NODE_ENV|VITEST)/.test(name),
  ),
);

async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  return (
    await promisify(execFile)(command, args, {
      cwd,
      env: { ...env, WRANGLER_SEND_METRICS: "false" },
      maxBuffer: 1 << 26,
    })
  ).stdout;
}

async function expectToServe(source: string): Promise<void> {
  const project = temporaryFolder();
  writeFileSync(join(project, "package.json"), "{}");
  await run(project, "npm", "install", ...QUIETLY, source);
  const command = join(project, "node_modules/.bin/athanor");
  expect((await run(project, command, "--version")).trim()).toBe(version);
  expect(await run(project, command, "--help")).toContain("athanor serve");

  const server = await startServer({ command });
  const script = /src="(\/assets\/[^"]+)"/.exec(await (await fetch(`${server.url}/lab/any`)).text())?.[1];
  expect((await fetch(server.url + script)).headers.get("Content-Type")).toContain("javascript");
  const lab = await foundLab(server.url, { rulebook: "opera", settings: { longestUnit: "day" } });
  const character = await lab.send({ type: "character.add", name: "Hermes", sheet: { skill: 3 } });
  await lab.send({ type: "opera.experiment", character, substance: "salt", units: 1 });
  await lab.send({ type: "clock.advance", seconds: 30 * 86_400 });
  expect(JSON.stringify(await lab.call("/commits", lab.keys.spectator))).toContain("activity.finished");
  expect(await server.stop("SIGINT")).toBe(0);
}

test("an install from the packed tarball serves a working lab", async () => {
  const folder = temporaryFolder();
  const tarball = (await run(CHECKOUT, "npm", "pack", "--pack-destination", folder)).trim().split("\n").at(-1)!;
  await expectToServe(join(folder, tarball));
});

test("an install from a git URL serves a working lab", async () => {
  // A repository of the files as they stand, so that it is this code that is tested, committed or not.
  const repository = temporaryFolder();
  const git = (...args: string[]) =>
    run(repository, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", ...args);
  await git("init", "--quiet");
  await git("--work-tree", CHECKOUT, "add", "--all");
  await git("commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message", "Test");
  await expectToServe(`git+${pathToFileURL(repository)}`);
});

test("a dry run of the deploy passes, with nothing to edit", async () => {
  const printed = await run(CHECKOUT, "npm", "run", "deploy", "--", "--dry-run");
  for (const binding of ["env.DB", "env.LABORATORY", "env.NEW_LABS"]) expect(printed).toContain(binding);
  expect(readFileSync(join(CHECKOUT, "wrangler.toml"), "utf8")).not.toMatch(/database_id|account_id/);
});
