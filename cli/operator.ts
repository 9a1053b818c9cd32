import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { Failure } from "./failure.ts";

const NOTE = "server.json";
const Note = v.object({ url: v.string(), operatorKey: v.string() });

/** Whoever can read the data folder is the operator, so the running server leaves its key there. */
export function leaveOperatorKey(data: string, url: string): string {
  const operatorKey = randomBytes(20).toString("hex");
  writeFileSync(join(data, NOTE), JSON.stringify({ url, operatorKey }), { mode: 0o600 });
  return operatorKey;
}

export async function reissueRefereeLink(data: string, labOrAddress: string): Promise<void> {
  const lab = /[0-9a-f]{20}/.exec(labOrAddress)?.[0];
  if (!lab) throw new Failure("Give the lab's id, or the address of any of its pages.");
  const ask = async (): Promise<{ url: string; response: Response }> => {
    const { url, operatorKey } = v.parse(Note, JSON.parse(readFileSync(join(data, NOTE), "utf8")));
    const headers = { Authorization: `Bearer ${operatorKey}` };
    return { url, response: await fetch(`${url}/api/v1/labs/${lab}/referee-key`, { method: "POST", headers }) };
  };
  const { url, response } = await ask().catch(() => {
    throw new Failure(`No server is running on ${data}. Start athanor serve first, with the same --data.`);
  });
  if (response.status === 401) throw new Failure(`There is no such lab in ${data}.`);
  if (!response.ok) throw new Failure(`The server answered ${response.status}. Try again in a moment.`);
  const { key } = v.parse(v.object({ key: v.string() }), await response.json());
  console.log(`The old referee's link no longer works. The new one is:\n${url}/lab/${lab}#key=${key}`);
}
