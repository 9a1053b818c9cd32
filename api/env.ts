import type { Laboratory } from "./laboratory/laboratory.ts";

export interface Env {
  DB: D1Database;
  LABORATORY: DurableObjectNamespace<Laboratory>;
  /** Hosts that channels may reach besides the services' own, apart by commas. */
  WEBHOOK_HOSTS: string;
}

export function laboratoryOf(env: Env, lab: string): DurableObjectStub<Laboratory> {
  return env.LABORATORY.get(env.LABORATORY.idFromName(lab));
}
