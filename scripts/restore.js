// Puts a backup in the place of the whole database.
import { createWriteStream, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { NotABackup, restorable } from "./restorable.js";
import { database, fail, readArguments, scratch, wrangler } from "./wrangler.js";

const USAGE = "Usage: npm run restore -- FILE [--replace] [--local]";
const OUR_TABLES =
  "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB '_cf_*'";

const { file, flags } = readArguments(["--replace", "--local"], USAGE);
if (!file) fail(USAGE);
if (!statSync(file, { throwIfNoEntry: false })?.isFile()) fail(`There is no file called ${file}.`);
const local = flags.includes("--local");
const execute = ["d1", "execute", ...(await database(local)), "--yes"];

/**
 * @param {string} sql
 * @returns {Record<string, unknown>[]}
 */
function query(sql) {
  const { ok, output } = wrangler([...execute, "--json", "--command", sql], { read: true });
  if (!ok) fail(`${output}\nThe database can't be read. Log in with "npx wrangler login", and deploy once to make it.`);
  return JSON.parse(output)[0].results;
}

const tables = query(OUR_TABLES).map(({ name }) => name);
if (!flags.includes("--replace") && tables.includes("labs") && query("SELECT 1 FROM labs LIMIT 1").length > 0) {
  fail("The database has laboratories in it, which a restore would erase. Back them up, and then add --replace.");
}

/** @param {string} backup */
async function* steps(backup) {
  // The triggers that guard commits go with their table, and don't fire as it goes.
  for (const table of tables) yield `DROP TABLE "${table}";\n`;
  for await (const statement of restorable(backup)) yield `${statement}\n`;
}

// One file is one transaction, so a restore that fails leaves the database as it was.
const script = join(scratch, "restore.sql");
await pipeline(steps(file), createWriteStream(script)).catch((fault) => {
  if (fault instanceof NotABackup) fail(`${file} isn't a whole backup of Athanor's database. Nothing was changed.`);
  throw fault;
});
if (!wrangler([...execute, "--file", script], { read: local }).ok) fail("The restore failed.");
console.log(
  `The backup is restored. Now run "npm run ${local ? "dev" : "deploy"}" again: a server that is running still remembers the old database.`,
);
