import type { LabBindings } from "../shared/variables.ts";
import type { Laboratory } from "./durable-object.ts";

export interface Env extends LabBindings {
  NEW_LABS: RateLimit;
  LABORATORY: DurableObjectNamespace<Laboratory>;
}

export function laboratoryOf(env: Env, lab: string): DurableObjectStub<Laboratory> {
  return env.LABORATORY.get(env.LABORATORY.idFromName(lab));
}

/** An object that holds no lab, for work that takes longer than a Worker has. */
export function spareObject(env: Env): DurableObjectStub<Laboratory> {
  return laboratoryOf(env, "spare");
}
