import type { ComponentChildren } from "preact";
import { request } from "../../client/http.ts";
import { useLab } from "../../client/lab.ts";
import { Action } from "../../ui/action.tsx";
import { download } from "../../ui/download.ts";

const PATIENCE_MS = 10 * 60 * 1000;

export function Downloads(): ComponentChildren {
  const { id, savedKey, open } = useLab();
  const isReferee = savedKey.role === "referee";
  async function save(format: string): Promise<void> {
    const file = await (
      await request(`/labs/${id}/export?format=${format}`, {
        key: savedKey.key,
        signal: AbortSignal.timeout(PATIENCE_MS),
      })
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
