import type { ComponentChildren } from "preact";
import { useLocation } from "preact-iso/router";
import { Cache } from "../../lab/cache.ts";
import { call } from "../../lab/client.ts";
import { passesTo, surrender } from "../../lab/keyring.ts";
import { useLab } from "../../lab/lab.ts";
import { Confirm } from "../../ui/confirm.tsx";
import { Section } from "../../ui/section.tsx";
import { Downloads } from "../log/downloads.tsx";

export function Keeping(): ComponentChildren {
  const { id, pass } = useLab();
  const { route } = useLocation();
  async function remove(): Promise<void> {
    await call(`/labs/${id}`, { method: "DELETE", key: pass.key });
    route("/");
    for (const { key } of passesTo(id)) {
      surrender(key);
      await new Cache(key).clear();
    }
  }
  return (
    <Section title="Take it with you" card>
      <Downloads />
      <div class="buttons">
        <Confirm
          label="Delete the laboratory"
          warning="All of it goes, for everyone and for good. Download the whole laboratory first if you may want it back."
          onConfirm={remove}
        />
      </div>
    </Section>
  );
}
