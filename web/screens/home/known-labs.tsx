import type { ComponentChildren } from "preact";
import { Cache } from "../../lab/cache.ts";
import { describePass, type Pass, passes, present, surrender } from "../../lab/keyring.ts";
import { pathTo } from "../../lab/links.ts";
import { listingOf } from "../../rulebooks/index.ts";
import { closeDialog, showDialog } from "../../ui/dialog.tsx";
import { Form } from "../../ui/form.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Section } from "../../ui/section.tsx";

function askToForget(pass: Pass): void {
  async function forget(): Promise<void> {
    surrender(pass.key);
    await new Cache(pass.key).clear();
    closeDialog();
  }
  showDialog(
    `Forget ${pass.name}?`,
    <Form action="Forget it" danger onSubmit={forget}>
      <p>The laboratory goes on, but this browser loses its key. To come back you will need your link.</p>
    </Form>,
  );
}

export function KnownLabs(): ComponentChildren {
  if (passes.value.length === 0) return null;
  return (
    <Section title="Your laboratories" card>
      <ul class="rows">
        {passes.value.map((pass) => (
          <li key={pass.key} class="spread">
            <a class="known" href={pathTo(pass.lab)} onClick={() => present(pass)}>
              <b>{pass.name}</b>
              <small>
                {describePass(pass)} · {listingOf(pass.rulebook)?.name}
              </small>
            </a>
            <button type="button" class="bare" aria-label={`Forget ${pass.name}`} onClick={() => askToForget(pass)}>
              <Icon name="close" />
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
