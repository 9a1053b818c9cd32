import type { ComponentChildren } from "preact";
import { Cache } from "../../client/cache.ts";
import { pathTo } from "../../client/links.ts";
import { useListings } from "../../client/listings.ts";
import { describeKey, forgetKey, type SavedKey, savedKeys, selectKey } from "../../client/saved-keys.ts";
import { closeDialog, showDialog } from "../../ui/dialog.tsx";
import { Form } from "../../ui/form.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Section } from "../../ui/section.tsx";

function askToForget(savedKey: SavedKey): void {
  async function forget(): Promise<void> {
    forgetKey(savedKey.key);
    await new Cache(savedKey.key).clear();
    closeDialog();
  }
  showDialog(
    `Forget ${savedKey.name}?`,
    <Form action="Forget it" danger onSubmit={forget}>
      <p>The laboratory goes on, but this browser loses its key. To come back you will need your link.</p>
    </Form>,
  );
}

export function KnownLabs(): ComponentChildren {
  const listings = useListings();
  if (savedKeys.value.length === 0) return null;
  return (
    <Section title="Your laboratories" card>
      <ul class="rows">
        {savedKeys.value.map((savedKey) => (
          <li key={savedKey.key} class="spread">
            <a class="known" href={pathTo(savedKey.lab)} onClick={() => selectKey(savedKey)}>
              <b>{savedKey.name}</b>
              <small>
                {describeKey(savedKey)} · {listings.find(({ id }) => id === savedKey.rulebook)?.name}
              </small>
            </a>
            <button
              type="button"
              class="bare"
              aria-label={`Forget ${savedKey.name}`}
              onClick={() => askToForget(savedKey)}
            >
              <Icon name="close" />
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
