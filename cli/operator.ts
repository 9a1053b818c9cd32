import * as v from "valibot";
import { lastServerOn } from "./data-folder.ts";
import { Failure } from "./failure.ts";

export async function reissueRefereeLink(data: string, labOrAddress: string): Promise<void> {
  const lab = /[0-9a-f]{20}/.exec(labOrAddress)?.[0];
  if (!lab) throw new Failure("Give the lab's id, or the address of any of its pages.");
  const server = lastServerOn(data);
  const headers = { Authorization: `Bearer ${server?.operatorKey}` };
  const response =
    server &&
    (await fetch(`${server.url}/api/v1/labs/${lab}/referee-key`, { method: "POST", headers }).catch(() => undefined));
  if (!response) throw new Failure(`No server is running on ${data}. Start athanor serve first, with the same --data.`);
  if (response.status === 401) throw new Failure(`There is no such lab in ${data}.`);
  if (!response.ok) throw new Failure(`The server answered ${response.status}. Try again in a moment.`);
  const { key } = v.parse(v.object({ key: v.string() }), await response.json());
  console.log(`The old referee's link no longer works. The new one is:\n${server.url}/lab/${lab}#key=${key}`);
}
