import type { ComponentChildren } from "preact";
import { call } from "../../lab/client.ts";
import { useLab } from "../../lab/lab.ts";
import { Action } from "../../ui/action.tsx";
import { download } from "../../ui/download.ts";

const PATIENCE_MS = 10 * 60 * 1000;

export function Downloads(): ComponentChildren {
  const { id, pass, open } = useLab();
  const isReferee = pass.role === "referee";
  async function save(format: string): Promise<void> {
    const file = await (
      await call(`/labs/${id}/export?format=${format}`, { key: pass.key, signal: AbortSignal.timeout(PATIENCE_MS) })
    ).blob();
    download(`${open.name}.${format}`, file, file.type);
  }
  return (
    <div class="stack">
      <div class="buttons">
        <Action onPress={() => save("jsonl")}>{isReferee ? "The whole laboratory" : "The log, for checking"}</Action>
        <Action onPress={() => save("csv")}>A spreadsheet</Action>
        <Action onPress={() => save("md")}>A recap for the wiki</Action>
      </div>
      {isReferee && (
        <small>
          Yours hold the secrets. The whole laboratory is a backup, which opens from the home page of any Athanor. For
          files without secrets, view as the table first.
        </small>
      )}
    </div>
  );
}
