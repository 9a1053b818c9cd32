import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { asAtTheTable, notationMistake } from "../../../core/dice/notation.ts";
import { hasQuickOdds } from "../../../core/dice/odds.ts";
import { check, forecast } from "../../../core/engine/check.ts";
import { parseCommand } from "../../../core/engine/registry.ts";
import { readerFor } from "../../../core/features/loot/loot.ts";
import { readHoard } from "../../../core/features/loot/reading.ts";
import { chancesOf, flawsIn, withDice } from "../../../core/features/tables/rows.ts";
import type { TableRow } from "../../../core/features/tables/state.ts";
import { addTable, editTable } from "../../../core/features/tables/writing.ts";
import type { Draft } from "../../../core/forms/field.ts";
import { inSentence, type Refusal } from "../../../core/forms/refusal.ts";
import { find } from "../../../core/state/register.ts";
import type { View } from "../../../core/state/state.ts";
import { percent } from "../../../core/text/odds.ts";
import { counted } from "../../../core/text/words.ts";
import { useLab } from "../../client/lab.ts";
import { FieldList } from "../../forms/fields.tsx";
import { NumberField, RowList } from "../../forms/row-list.tsx";
import { closeDialog } from "../../ui/dialog.tsx";
import { Form } from "../../ui/form.tsx";
import { TextField } from "../../ui/text-field.tsx";

export interface TableDraft {
  /** The one that is being edited, if it is there already. */
  table?: string;
  name: string;
  notation: string;
  rows: readonly TableRow[];
  hidden?: boolean;
  forageSeconds?: number;
}

const NOT_GOODS = /\b(damage|hit points?|hp|rounds?|minutes?|hours?|days?|weeks?)\b/i;
const ROW_PARTS: Record<string, string> = { from: "first number", to: "last number", text: "result", goods: "goods" };

function sentenceFor({ field = "", mistake, detail }: Refusal): string {
  const [, place, part = ""] = /^rows\.(\d+)\.(\w+)/.exec(field) ?? [];
  return place
    ? `Row ${Number(place) + 1}: its ${ROW_PARTS[part]} ${mistake}.`
    : inSentence({ field, detail }).replace("notation", "roll");
}

export function TableEditor({ draft }: { draft: TableDraft }): ComponentChildren {
  const lab = useLab();
  const { book, view, actor, open } = lab;
  const kind = draft.table ? editTable : addTable;
  const { rows: _rows, ...fields } = kind.fields(book);
  const [typed, setTyped] = useState<Draft>({ hidden: false, ...draft });
  const [rows, setRows] = useState(draft.rows);
  const [guessed, setGuessed] = useState(false);
  const [sentFrom, setSentFrom] = useState<View | undefined>(undefined);
  const notation = asAtTheTable(String(typed.notation ?? ""));
  const { parsed, refusal, warnings, chances } = useMemo(() => {
    const parsed = parseCommand(book, { ...typed, type: kind.type, notation, rows });
    const refusal = parsed.refusal ?? check(book, sentFrom ?? view, actor, parsed.value);
    const hasOdds = notationMistake(notation) === undefined && hasQuickOdds(notation);
    const foreseen = parsed.refusal || refusal ? undefined : forecast(book, (sentFrom ?? view).open, parsed.value);
    return {
      parsed,
      refusal,
      warnings: foreseen?.warnings ?? (hasOdds ? flawsIn(notation, rows) : []),
      chances: hasOdds ? chancesOf(notation, rows) : [],
    };
  }, [typed, rows, open.tables]);

  async function save(): Promise<void> {
    if (parsed.refusal) return;
    setSentFrom(view);
    await lab.send(parsed.value).finally(() => setSentFrom(undefined));
    closeDialog();
  }

  /** A row that begins with a count is likely to be goods, unless it counts harm or time. */
  function withGoods(): TableRow[] {
    const reader = readerFor(book, open);
    function isGoods(text: string): boolean {
      const { goods, coinCp, mistakes } = readHoard(
        withDice(text, () => "2"),
        reader,
      );
      const isCounted = /^\d/.test(text) && !NOT_GOODS.test(text);
      return mistakes.length === 0 && goods.length + coinCp > 0 && (isCounted || !!reader.known(text));
    }
    return rows.map((row) => (isGoods(row.text) ? { ...row, goods: row.text } : row));
  }

  const isBeingForaged = Object.entries(open.foraging).some(
    ([activity, version]) =>
      find(open.activities, activity) && find(open.tableVersions, version)?.table === draft.table,
  );
  const next = (rows.at(-1)?.to || 0) + 1;
  return (
    <Form action={kind.title} onSubmit={save} obstacle={refusal && sentenceFor(refusal)}>
      <FieldList {...{ fields, open }} coinage={book.coinage(open.settings)} draft={typed} onChange={setTyped} />
      {warnings.map((warning) => (
        <p key={warning} class="notice">
          {warning}
        </p>
      ))}
      {!!typed.forageSeconds && rows.every(({ goods }) => !goods) && (
        <div class="notice stack">
          <p>No row has any goods yet, so foraging here will put nothing on anyone's shelf.</p>
          {withGoods().some(({ goods }) => goods) && (
            <button
              type="button"
              onClick={() => {
                setRows(withGoods());
                setGuessed(true);
              }}
            >
              Fill them in from the rows that begin with a count
            </button>
          )}
        </div>
      )}
      {guessed && (
        <p class="notice">
          Goods are given by {rows.filter(({ goods }) => goods).length} of the {counted(rows.length, "row")}. Look
          through them below: clear any that aren't goods, and fill in any that were missed. A row with no goods counts
          as a failed search.
        </p>
      )}
      {isBeingForaged && (
        <p class="notice">Someone is foraging here now. That trip keeps the rows as they were when it began.</p>
      )}
      <h3>{counted(rows.length, "row")}</h3>
      <small>
        Dice in a row, such as 2d6, are rolled with it. Goods go to whoever forages, or to whoever is chosen for a roll,
        and are written like 1d4 x Mandrake.
      </small>
      <RowList<TableRow> noun="row" rows={rows} onChange={setRows} blank={() => ({ from: next, to: next, text: "" })}>
        {(row, change, place) => (
          <>
            <NumberField label="From" value={row.from} onChange={(from = Number.NaN) => change({ ...row, from })} />
            <NumberField label="To" value={row.to} onChange={(to = Number.NaN) => change({ ...row, to })} />
            <TextField
              label="Goods, if any"
              value={row.goods ?? ""}
              onChange={(goods) => change({ ...row, goods: goods || undefined })}
            />
            <div class="whole">
              <TextField
                label={`Result${chances[place] === undefined ? "" : ` (${percent(chances[place])})`}`}
                value={row.text}
                onChange={(text) => change({ ...row, text })}
              />
            </div>
          </>
        )}
      </RowList>
    </Form>
  );
}
