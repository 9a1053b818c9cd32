import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { formatRange } from "../../../core/dice/table.ts";
import { diceInWords } from "../../../core/dice/words.ts";
import { describe } from "../../../core/engine/formatter.ts";
import { isRoll } from "../../../core/engine/roll-events.ts";
import { actsFor, presentCharacters } from "../../../core/features/characters/present.ts";
import { chancesOf, flawsIn } from "../../../core/features/tables/rows.ts";
import { rowsIn, type TableRow } from "../../../core/features/tables/state.ts";
import { rollOnIt } from "../../../core/features/tables/tables.ts";
import { writeFoundryTable } from "../../../core/files/tables/foundry.ts";
import type { LabEvent } from "../../../core/state/commit.ts";
import { find, must } from "../../../core/state/register.ts";
import { percent } from "../../../core/text/odds.ts";
import { formatSpan } from "../../../core/text/time.ts";
import { useLab } from "../../client/lab.ts";
import { AskButton, oneOfEachWork } from "../../forms/buttons.tsx";
import { Tick } from "../../forms/controls.tsx";
import { showInLab } from "../../forms/dialogs.tsx";
import { facesTypedFor } from "../../forms/faces.ts";
import { Details } from "../../ui/details.tsx";
import { RollLine } from "../../ui/dice.tsx";
import { download } from "../../ui/download.ts";
import { Form } from "../../ui/form.tsx";
import { LongList } from "../../ui/long-list.tsx";
import { Secret } from "../../ui/secret.tsx";
import { SelectField } from "../../ui/select-field.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { TableEditor } from "./table-editor.tsx";

function Rows({ notation, rows }: { notation: string; rows: readonly TableRow[] }): ComponentChildren {
  const chances = useMemo(() => chancesOf(notation, rows), [notation, rows]);
  return (
    <ul class="rows table-rows" aria-label="Its rows">
      <LongList items={[...rows.entries()]} keyOf={([place]) => place} batch={20} as="li">
        {([place, { from, to, text, goods }]) => (
          <>
            <b>{formatRange([from, to, null])}</b>
            <span>
              {text} {goods && <small>Gives {goods}.</small>}
            </span>
            <small>{percent(chances[place] ?? 0)}</small>
          </>
        )}
      </LongList>
    </ul>
  );
}

const NOBODY = { label: "Nobody", id: undefined };

function Rolling({
  table,
  notation,
  mayGive,
}: {
  table: string;
  notation: string;
  mayGive: boolean;
}): ComponentChildren {
  const lab = useLab();
  const { open, actor } = lab;
  const onlyByForaging = !lab.isReferee && !!find(open.tables, table)?.forageSeconds;
  const holders = presentCharacters(open).filter(({ id }) => actsFor(open, actor, id));
  const options = [NOBODY, ...holders.map(({ id, name }) => ({ id, label: name }))];
  const [holder, setHolder] = useState<(typeof options)[number]>(NOBODY);
  const [typedFaces, setTypedFaces] = useState("");
  const [secret, setSecret] = useState(false);
  const [events, setEvents] = useState<readonly LabEvent[]>([]);

  async function roll(): Promise<void> {
    const faces = typedFaces.trim() === "" ? undefined : facesTypedFor(notation, typedFaces);
    const { commits } = await lab.send(
      rollOnIt.build({ table, secret, faces, character: secret ? undefined : holder.id }),
    );
    setEvents(commits[0]?.events ?? []);
    setTypedFaces("");
  }

  const thrown = events.find(isRoll);
  return (
    <Form action="Roll on it" onSubmit={roll}>
      {mayGive && onlyByForaging && (
        <small>
          A roll here only shows a row. To bring goods home, an alchemist forages, or the referee rolls for you.
        </small>
      )}
      {mayGive && !onlyByForaging && !secret && (
        <SelectField label="Who gets any goods" options={options} chosen={holder} onChange={setHolder} />
      )}
      {lab.isReferee && (
        <Tick checked={secret} onChange={setSecret}>
          Roll in secret, and give no goods
        </Tick>
      )}
      <Details summary="Roll real dice">
        <TextField
          label={`Roll ${diceInWords(notation)}. What does each die show?`}
          inputMode="decimal"
          value={typedFaces}
          onChange={setTypedFaces}
        />
        <small>Any dice in the row that comes up are rolled for you.</small>
      </Details>
      <div class="thrown stack" role="status">
        {thrown && <RollLine key={thrown.step} roll={thrown} />}
        {events.map((event, place) => !isRoll(event) && <p key={place}>{describe(event, lab.formatter)}</p>)}
      </div>
    </Form>
  );
}

export function TablePage({ id }: { id: string }): ComponentChildren {
  const lab = useLab();
  const { open, view } = lab;
  const table = find(open.tables, id);
  if (!table) return null;
  const { name, version, forageSeconds } = table;
  const { notation, rows: shown } = must(open.tableVersions, version);
  const rows = rowsIn(view, version);
  const offers = oneOfEachWork(lab.offersOn(id));
  const whole = rows && (
    <>
      {flawsIn(notation, rows).map((flaw) => (
        <p key={flaw} class="notice">
          {flaw}
        </p>
      ))}
      <Rows notation={notation} rows={rows} />
    </>
  );
  return (
    <>
      <p class="soft">
        It is rolled with {diceInWords(notation)}.{" "}
        {forageSeconds && `Foraging on it takes ${formatSpan(forageSeconds)}.`}{" "}
        {!rows && "Only the referee knows its rows."}
      </p>
      {offers.some(({ command }) => rollOnIt.is(command)) && (
        <Rolling table={id} notation={notation} mayGive={rows?.some(({ goods }) => goods) ?? true} />
      )}
      <div class="buttons offers">
        {lab.isReferee && rows && (
          <button
            type="button"
            onClick={() =>
              showInLab(
                lab,
                "Edit the table",
                <TableEditor draft={{ table: id, name, notation, rows, forageSeconds, hidden: !shown }} />,
              )
            }
          >
            Edit
          </button>
        )}
        {offers.map(
          ({ command }) =>
            command.type !== rollOnIt.type && (
              <AskButton key={command.type} look="quiet" command={command} about={name} />
            ),
        )}
        {rows && (
          <button
            type="button"
            class="quiet"
            onClick={() => download(`${name}.json`, writeFoundryTable({ name, notation, rows }), "application/json")}
          >
            Export for Foundry
          </button>
        )}
      </div>
      {shown || !rows ? whole : <Secret label="Its hidden rows">{whole}</Secret>}
    </>
  );
}
