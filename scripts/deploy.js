// Deploys the build, and explains the failure that a new Cloudflare account meets.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, scratch, wrangler } from "./wrangler.js";

const NO_SUBDOMAIN = /"code":10063\b/;
const ADVICE = `This Cloudflare account has no workers.dev subdomain yet, which is where Athanor would be served.
Log in at https://dash.cloudflare.com, open Workers & Pages, and choose one if you are asked. Then deploy again.`;

// Cloudflare's own builds may say where this report goes, and read it afterwards.
const report = process.env.WRANGLER_OUTPUT_FILE_PATH ?? join(scratch, "report.jsonl");
const env = process.env.WRANGLER_OUTPUT_FILE_DIRECTORY ? undefined : { WRANGLER_OUTPUT_FILE_PATH: report };

if (!wrangler(["deploy", "--config", "dist/worker/wrangler.json", ...process.argv.slice(2)], { env }).ok) {
  const lacksSubdomain = existsSync(report) && NO_SUBDOMAIN.test(readFileSync(report, "utf8"));
  fail(lacksSubdomain ? ADVICE : "The deploy failed. docs/hosting.md says what a first deploy needs.");
}
