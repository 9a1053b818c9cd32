import type { Laboratory } from "./laboratory/laboratory.ts";

export interface Env {
  DB: D1Database;
  LABORATORY: DurableObjectNamespace<Laboratory>;
}

export function laboratoryOf(env: Env, lab: string): DurableObjectStub<Laboratory> {
  return env.LABORATORY.get(env.LABORATORY.idFromName(lab));
}
