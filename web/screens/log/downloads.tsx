import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { revealSeed } from "../../../core/features/seeds/seeds.ts";
import type { Audience } from "../../../core/state/commit.ts";
import { hasSealedRolls } from "../../../core/stored/verify.ts";
import { request } from "../../client/http.ts";
import { useLab } from "../../client/lab.ts";
import { Action } from "../../ui/action.tsx";
import { download } from "../../ui/download.ts";

const PATIENCE_MS = 10 * 60 * 1000;

interface Props {
  format: "jsonl" | "csv" | "md";
  audience: Audience;
  children: ComponentChildren;
}

function Download({ format, audience, children }: Props): ComponentChildren {
  const { id, savedKey, open } = useLab();
  // A file outlives the screen that warned of it, so its name says what it holds.
  const [query, mark] = audience === "table" ? ["&audience=table", ""] : ["", " (with secrets)"];
  async function save(): Promise<void> {
    const file = await (
      await request(`/labs/${id}/export?format=${format}${query}`, {
        key: savedKey.key,
        signal: AbortSignal.timeout(PATIENCE_MS),
      })
    ).blob();
    download(`${open.name}${mark}.${format}`, file, file.type);
  }
  return <Action onPress={save}>{children}</Action>;
}

function SeedWarning(): ComponentChildren {
  const lab = useLab();
  const log = lab.stream.commits.value;
  const sealed = useMemo(() => hasSealedRolls(log), [log]);
  // Always both, or the table could tell from the log whether there had been secret rolls.
  async function reveal(): Promise<void> {
    for (const lane of ["open", "secret"] as const) await lab.send(revealSeed.build({ lane }));
  }
  if (!sealed) return null;
  return (
    <div class="notice stack">
      <p>
        A backup doesn't hold the seeds that the dice are using now, so their rolls could never be checked after a
        restore. Reveal the seeds first to keep them checkable. Only referees are shown the secret one.
      </p>
      <div class="buttons">
        <Action onPress={reveal}>Reveal the seeds</Action>
      </div>
    </div>
  );
}

export function Downloads(): ComponentChildren {
  return (
    <div class="stack">
      <section class="stack" aria-label="Files for the table">
        <p>
          <b>For the table.</b> These hold only what the players have seen.
        </p>
        <div class="buttons">
          <Download format="md" audience="table">
            A recap for the wiki
          </Download>
          <Download format="csv" audience="table">
            A spreadsheet
          </Download>
          <Download format="jsonl" audience="table">
            The log, for checking
          </Download>
        </div>
      </section>
      {useLab().savedKey.role === "referee" && (
        <section class="stack" aria-label="Files with the secrets">
          <p>
            <b>For your eyes only.</b> These hold every secret. The whole laboratory is your backup, which opens from
            the home page of any Athanor.
          </p>
          <SeedWarning />
          <div class="buttons">
            <Download format="jsonl" audience="referee">
              The whole laboratory
            </Download>
            <Download format="md" audience="referee">
              A recap with the secrets
            </Download>
            <Download format="csv" audience="referee">
              A spreadsheet with the secrets
            </Download>
          </div>
        </section>
      )}
    </div>
  );
}
