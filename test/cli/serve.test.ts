import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { renderANSI } from "uqr";
import { beforeAll, describe, expect, test } from "vitest";
import { version } from "../../package.json";
import { foundLab } from "../support/lab.ts";
import { CLI, type Server, startServer, temporaryFolder } from "../support/server.ts";

function athanor(...args: string[]) {
  // A home of its own, so that no mistake here can touch real labs.
  const env = { ...process.env, HOME: temporaryFolder() };
  return spawnSync(process.execPath, [CLI, ...args], { encoding: "utf8", env, timeout: 20_000 });
}

function expectRefusal(args: string[], words: string): void {
  const { status, stdout, stderr } = athanor(...args);
  expect(stderr).toContain(words);
  expect(stderr).toMatch(/^athanor: .*\n$/);
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
}

async function isHealthy({ url }: Server): Promise<boolean> {
  return fetch(`${url}/api/v1/health`).then(
    (response) => response.ok,
    () => false,
  );
}

describe("the command line", () => {
  test.each([[[]], [["--help"]], [["serve", "-h"]]])("%j lists every flag", (args) => {
    const { status, stdout } = athanor(...args);
    expect(status).toBe(0);
    for (const flag of ["--port", "--host", "--data", "--webhook-host", "--passphrase", "--version"])
      expect(stdout).toContain(flag);
  });

  test("--version is the package's", () => {
    expect(athanor("--version")).toMatchObject({ status: 0, stdout: `${version}\n` });
  });

  test.each([
    [["brew"], 'Unknown command "brew"'],
    [["--port", "0"], "Give a command"],
    [["serve", "now"], 'Unexpected argument "now"'],
    [["serve", "--prot", "1"], "Unknown option '--prot'"],
    [["serve", "--port"], "argument missing"],
    [["serve", "--port", "eighty"], "--port needs a number"],
    [["serve", "--port", "65536"], "--port needs a number"],
    [["serve", "--host="], "--host needs an address"],
    [["serve", "--data="], "--data needs a folder"],
    [["serve", "--webhook-host", "http://localhost/hook"], "--webhook-host needs HOST or HOST:PORT"],
    [["serve", "--webhook-host", "one,two"], "--webhook-host needs HOST or HOST:PORT"],
    [["serve", "--webhook-host", "localhost:99999"], "--webhook-host needs HOST or HOST:PORT"],
  ])("%j is refused in one line", expectRefusal);

  test("a file is refused as the data folder", () => {
    const file = join(temporaryFolder(), "file");
    writeFileSync(file, "");
    expectRefusal(["serve", "--port", "0", "--data", file], `Can't keep data in ${file}`);
  });
});

describe("a running server", () => {
  let server: Server;
  beforeAll(async () => {
    server = await startServer({ flags: ["--webhook-host", "localhost", "--webhook-host", "127.0.0.1:9000"] });
  });

  test("listens on loopback, and its API answers", async () => {
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect(await isHealthy(server)).toBe(true);
  });

  test.each(["/", "/lab/x"])("gives the page at %s", async (path) => {
    const response = await fetch(server.url + path);
    expect(response.status).toBe(200);
    expect(await response.text()).toMatch(/<!doctype html>/i);
  });

  test("never gives the page for an API path", async () => {
    const response = await fetch(`${server.url}/api/v1/nothing`);
    expect(response.status).toBe(404);
  });

  test("a second server says that the port is in use", () => {
    expectRefusal(["serve", "--port", String(server.port)], `Port ${server.port} is already in use`);
  });

  test("a second server says that the folder is in use, and leaves the first alone", async () => {
    expectRefusal(["serve", "--port", "0", "--data", server.data], `is in use by Athanor at ${server.url}`);
    expect(await isHealthy(server)).toBe(true);
  });

  test.each(["/", "/lab/x"])("sends %s with a strict content security policy and no referrer", async (path) => {
    const { headers } = await fetch(server.url + path);
    expect(headers.get("Content-Security-Policy")).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(headers.get("Content-Security-Policy")).not.toMatch(/unsafe|\*|data:/);
    expect(headers.get("Referrer-Policy")).toBe("no-referrer");
  });

  test("prints nothing of the requests that it serves or refuses", async () => {
    const before = server.output();
    const lab = await foundLab(server.url, { rulebook: "opera" });
    await lab.send({ type: "dice.roll", notation: "1d20", secret: true });
    await expect(lab.send({ type: "dice.roll" })).rejects.toThrow("notation");
    await expect(lab.call("/state", "wrong")).rejects.toThrow("unknown-key");
    await fetch(server.url + (await lab.call("/calendar", lab.keys.referee)).referee);
    expect(server.output()).toBe(before);
  });

  test("keeps its database under a lasting name", async () => {
    await isHealthy(server);
    expect(readdirSync(join(server.data, "database", "miniflare-D1DatabaseObject"))).toContain(
      "2bf4fbc6f660562261ab9e17f374d9b67e22d93be621dd27c97aef373dc0f7b1.sqlite",
    );
  });
});

test("on 0.0.0.0 it prints this computer's address and its QR code", async () => {
  const server = await startServer({ flags: ["--host", "0.0.0.0"] });
  const own = Object.values(networkInterfaces()).flatMap((addresses) =>
    addresses!.filter(({ family, internal }) => family === "IPv4" && !internal),
  );
  await expect.poll(server.output).toContain("Press Ctrl-C");
  const url = /On this network it is at (\S+)/.exec(server.output())?.[1];
  if (own.length === 0) return expect(server.output()).toContain("on no network");
  expect(own.map(({ address }) => `http://${address}:${server.port}`)).toContain(url);
  expect(server.output()).toContain(renderANSI(url!, { border: 2 }));
});

describe("stopping", () => {
  test.each(["SIGINT", "SIGTERM", "SIGHUP"] as const)("%s leaves nothing serving", async (signal) => {
    const server = await startServer();
    expect(await server.stop(signal)).toBe(0);
    await expect.poll(() => isHealthy(server)).toBe(false);
  });

  test("a workerd whose command was killed is named as what holds the port, and the folder", async () => {
    const first = await startServer();
    await first.stop("SIGKILL");
    expect(await isHealthy(first)).toBe(true);
    expectRefusal(["serve", "--port", String(first.port)], "a workerd that one left behind");
    expectRefusal(["serve", "--port", "0", "--data", first.data], "in use by a workerd that an earlier Athanor left");
    await first.kill();
  });

  test("a killed server starts again on the same port and folder", async () => {
    const first = await startServer();
    expect(await isHealthy(first)).toBe(true);
    await first.kill();
    const second = await startServer({ port: first.port, data: first.data });
    expect(second.url).toBe(first.url);
    expect(await isHealthy(second)).toBe(true);
  });
});
