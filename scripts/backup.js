// Saves the whole database as SQL.
import { chmodSync, copyFileSync, existsSync, mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { database, fail, readArguments, scratch, wrangler } from "./wrangler.js";

const { file: named, flags } = readArguments(["--local"], "Usage: npm run backup -- [FILE] [--local]");
const file = named ?? resolve("backups", `athanor-${new Date().toISOString().slice(0, 19).replaceAll(":", "")}.sql`);
if (existsSync(file)) fail(`${file} already exists. Name another file.`);

// Elsewhere first, so that a download that fails leaves nothing that looks like a backup.
const download = join(scratch, "backup.sql");
const { ok } = wrangler(["d1", "export", ...(await database(flags.includes("--local"))), "--output", download]);
if (!ok || !existsSync(download)) fail("No backup was made.");
chmodSync(download, 0o600);
mkdirSync(dirname(file), { recursive: true });
copyFileSync(download, file);
console.log(`The backup is ${file}. It holds every secret and seed, so keep it to yourself.`);
