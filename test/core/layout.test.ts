// The directions of docs/architecture.md, for every folder that there is or will be.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { describe, expect, test } from "vitest";

const MOST_FILES = 25;

const filesUnder = (root: string): string[] =>
  readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith(".tsbuildinfo"))
    .map((entry) => posix.join(entry.parentPath.replaceAll("\\", "/"), entry.name));

const foldersIn = (root: string): string[] =>
  readdirSync(root, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));

const featureList = /FEATURES[^=]*= \[([^\]]*)\]/.exec(readFileSync("core/features/index.ts", "utf8"))![1]!;

/** In each of these folders, a child imports only the children before it. With an empty list, it imports none. */
const ORDER: Record<string, string[]> = {
  core: ["text", "dice", "state", "forms", "engine", "features", "rulebooks", "stored", "files"],
  "core/features": featureList
    .match(/\w+/g)!
    .map((name) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)),
  "core/rulebooks": [],
  api: ["shared", "store", "notify", "lab", "http"],
  web: ["service-worker", "art", "client", "ui", "forms", "screens", "rulebooks"],
  "web/rulebooks": [],
};

type Import = { from: string; to: string };

/** Of types too, and those that are loaded on demand. */
const IMPORTS: Import[] = ["core", "api", "web", "cli"]
  .flatMap(filesUnder)
  .filter((file) => /\.tsx?$/.test(file))
  .flatMap((from) =>
    [...readFileSync(from, "utf8").matchAll(/"(\.\.?\/[^"?]+\.tsx?)[?"]/g)].map(([, path]) => ({
      from,
      to: posix.join(posix.dirname(from), path!),
    })),
  );

function runsBackwards({ from, to }: Import): boolean {
  const [source, target] = [from.split("/"), to.split("/")];
  const fork = source.findIndex((part, depth) => part !== target[depth]);
  if (fork === 0) return target[0] !== "core";
  const order = ORDER[source.slice(0, fork).join("/")];
  // A folder's own files, such as its index, stand above all of its children.
  if (!order || fork === source.length - 1) return false;
  return !order.slice(0, Math.max(0, order.indexOf(source[fork]!))).includes(target[fork]!);
}

function foldersInCycles(imports: readonly Import[]): string[] {
  const edges = imports.map(({ from, to }) => [posix.dirname(from), posix.dirname(to)] as const);
  return [...new Set(edges.map(([from]) => from))].filter((start) => {
    const reached = new Set(edges.flatMap(([from, to]) => (from === start && to !== start ? to : [])));
    for (const folder of reached) for (const [from, to] of edges) if (from === folder) reached.add(to);
    return reached.has(start);
  });
}

test("every import runs down the layout", () => {
  expect(IMPORTS.length).toBeGreaterThan(1000);
  expect(IMPORTS.filter(runsBackwards)).toEqual([]);
});

test("no folders import each other, even by way of others", () => {
  expect(foldersInCycles(IMPORTS)).toEqual([]);
});

test("every feature's folder is in the one list, once", () => {
  expect([...ORDER["core/features"]!].sort()).toEqual(foldersIn("core/features").sort());
});

test(`no folder holds more than ${MOST_FILES} files`, () => {
  const folders = ["core", "api", "web", "cli", "scripts", "test", "docs"].flatMap(filesUnder).map(posix.dirname);
  expect([...new Set(folders)].filter((one) => folders.filter((each) => each === one).length > MOST_FILES)).toEqual([]);
});

describe("the rules themselves", () => {
  test.each([
    ["core/engine/play.ts", "core/features/bench/bench.ts"],
    ["core/features/characters/characters.ts", "core/features/bench/bench.ts"],
    ["core/features/bench/bench.ts", "core/features/index.ts"],
    ["core/rulebooks/forge/brew.ts", "core/rulebooks/opera/index.ts"],
    ["core/engine/play.ts", "core/unlisted/thing.ts"],
    ["core/text/words.ts", "api/shared/keys.ts"],
    ["web/client/lab.ts", "api/shared/keys.ts"],
    ["api/store/schema.ts", "api/lab/ledger.ts"],
    ["web/screens/log/log.tsx", "web/rulebooks/index.ts"],
  ])("forbid %s to import %s", (from, to) => {
    expect(runsBackwards({ from, to })).toBe(true);
  });

  test("find a cycle of three folders", () => {
    const ring = ["ab", "bc", "ca", "da"].map(([from, to]) => ({ from: `${from}/x.ts`, to: `${to}/x.ts` }));
    expect(foldersInCycles(ring)).toEqual(["a", "b", "c"]);
  });
});
