// Faults are injected under the product's code, at D1's and the object's own methods.
import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { onTestFinished, vi } from "vitest";
import { laboratoryOf } from "../../../api/http/env.ts";
import { objectOf } from "./backstage.ts";
import { type Answer, API, type Caller, type Lab } from "./client.ts";

const database = Object.getPrototypeOf(env.DB);
const statement = Object.getPrototypeOf(env.DB.prepare("SELECT 1"));

function spyOn(owner: any, method: string) {
  const spy = vi.spyOn(owner, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** Gives what the server logs, and keeps it out of the test's output. */
export function watchLog(): () => string {
  const spies = ["error", "warn", "log"].map((level) => spyOn(console, level).mockImplementation(() => {}));
  return () => spies.flatMap((spy) => spy.mock.calls.flat()).join("\n");
}

/** Puts `fault` in the place of the next batch that stores a commit. Gives whether that has happened. */
export function atNextWrite(fault: (write: () => Promise<unknown>) => Promise<unknown>): () => boolean {
  const { batch } = database;
  const spy = spyOn(database, "batch");
  let struck = false;
  spy.mockImplementation(function (this: D1Database, statements: any) {
    const run = () => batch.call(this, statements);
    if (!statements.some((one: any) => /^insert into "commits"/i.test(one.statement))) return run();
    struck = true;
    spy.mockRestore();
    return fault(run);
  });
  return () => struck;
}

/** Gives the function that ends the outage. */
export function takeD1Down(message = "D1_ERROR: Network connection lost."): () => void {
  const spies = [spyOn(database, "batch"), ...["all", "first", "raw", "run"].map((name) => spyOn(statement, name))];
  for (const spy of spies) spy.mockImplementation(() => Promise.reject(new Error(message)));
  return () => {
    for (const spy of spies) spy.mockRestore();
  };
}

/** Gives a function that ends the lab's object on the spot, to be called from inside it. */
export async function deathOf(lab: Lab): Promise<() => Promise<never>> {
  let state: DurableObjectState;
  await runInDurableObject(objectOf(lab), (_object, own) => {
    state = own;
  });
  return () => {
    state.abort("A death that the test ordered");
    return new Promise(() => {});
  };
}

export async function atNextAlarmSetting(lab: Lab, fault: () => Promise<never>): Promise<void> {
  await runInDurableObject(objectOf(lab), (_object, { storage }) => {
    spyOn(storage, "setAlarm").mockImplementationOnce(fault);
  });
}

/** A second object for the same lab, with its own memory and alarm, as for a moment during a deploy. */
export function twinOf(lab: Lab) {
  const object = laboratoryOf(env, `twin of ${lab.id}`);
  async function attempt({ key }: Caller, command: object, idempotencyKey: string): Promise<Answer> {
    const response = await object.fetch(`${API}/labs/${lab.id}/commands`, {
      method: "POST",
      headers: { Authorization: `Bearer ${key}`, "Idempotency-Key": idempotencyKey },
      body: JSON.stringify(command),
    });
    return { status: response.status, headers: response.headers, body: await response.json() };
  }
  return { object, attempt };
}
