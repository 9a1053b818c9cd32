import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { MAX_FILE_BYTES, TOO_LARGE, Unreadable } from "../../../core/files/formats/limits.ts";
import {
  guessMapping,
  labelOf,
  type Mapping,
  missingFields,
  passedOver,
  recogniserOf,
} from "../../../core/files/lists/mapping.ts";
import type { Change, List, ReadRow } from "../../../core/files/lists/rows.ts";
import { headless, type Sheet, sheetOfLines, sheetsIn } from "../../../core/files/lists/sheet.ts";
import { writeList } from "../../../core/files/lists/writing.ts";
import { counted, listed } from "../../../core/text/words.ts";
import { useLab } from "../../client/lab.ts";
import { closeDialog } from "../../ui/dialog.tsx";
import { Form } from "../../ui/form.tsx";
import { LongList } from "../../ui/long-list.tsx";
import { Fault } from "../../ui/on-demand.tsx";
import { SelectField } from "../../ui/select-field.tsx";
import { toast } from "../../ui/toast.tsx";
import { Tick } from "../controls.tsx";
import { ColumnUses, Defaults } from "./columns.tsx";
import { Mending } from "./mending.tsx";
import { useRows } from "./reading.ts";
import { attempted, FileOrPaste } from "./source.tsx";
import type { Worksheet } from "./workbook.ts";

const CHANGES = { new: "New", updated: "Updates the one that is there", unchanged: "There already" };

interface Props<T> {
  /** What one row is. */
  noun: [one: string, many?: string];
  list: List<T>;
  /** The choices that go above the preview. */
  choices?(rows: readonly T[]): ComponentChildren;
  /** Those that most need a look weigh most. */
  weightOf?(row: T): number;
  draw(row: T, change: ComponentChildren): ComponentChildren;
  /** It is given the rows as they were read, in a file that says no more and no less. */
  send(file: string, rows: readonly T[]): Promise<unknown>;
}

type Changing = { change: Change };

function Preview<T extends Changing>({
  rows,
  ignored,
  draw,
  weightOf,
}: Props<T> & { rows: ReadRow<T>[]; ignored: string[] }): ComponentChildren {
  const count = (change: Change): number => rows.filter((row) => row.change === change).length;
  const weight = (row: T): number => weightOf?.(row) || Number(row.change === "updated");
  const sorted = useMemo(() => rows.toSorted((a, b) => weight(b) - weight(a)), [rows]);
  return (
    <section class="stack" aria-label="Preview">
      <h3>
        {count("new")} new, {count("updated")} updated, {count("unchanged")} unchanged
      </h3>
      {ignored.length > 0 && (
        <p class="notice">
          Passed over: the {ignored.length > 1 ? "columns" : "column"} {listed(ignored)}.
        </p>
      )}
      <ul class="rows">
        <LongList items={sorted} keyOf={({ row }) => row} batch={8} as="li">
          {(row) =>
            draw(row, <span class={row.change === "updated" ? "mark house" : "mark"}>{CHANGES[row.change]}</span>)
          }
        </LongList>
      </ul>
    </section>
  );
}

function Mapped<T extends Changing>(props: Props<T> & { sheet: Sheet }): ComponentChildren {
  const { noun, list, sheet, choices, send } = props;
  const { fields } = list;
  const { book, open } = useLab();
  const [guess] = useState(() => guessMapping(list, sheet));
  const [mapping, setMapping] = useState(guess.mapping);
  const [checked, setChecked] = useState(false);
  const missing = missingFields(fields, mapping);
  // With a whole column missing, every row would only say so again.
  const readable = useMemo(() => (missing.length > 0 ? { ...sheet, rows: [] } : sheet), [missing.length > 0]);
  const { rows, mistakes, isDone } = useRows(list, readable, mapping);
  const mapper = {
    fields,
    sheet,
    mapping,
    change: (changes: Partial<Mapping>) => setMapping({ ...mapping, ...changes }),
  };
  const changing = rows.filter(({ change }) => change !== "unchanged").length;

  async function submit(): Promise<void> {
    const used = Object.entries(fields).filter(([key]) => rows.some(({ values }) => key in values));
    await send(
      writeList(
        book,
        open,
        Object.fromEntries(used),
        rows.map(({ values }) => values),
      ),
      rows,
    );
    toast(`${counted(changing, ...noun)} imported.`);
    closeDialog();
  }

  const obstacle = [
    missing.length > 0 &&
      `Say which column has the ${listed(missing.map((key) => labelOf(fields, key)))}${missing.includes("name") ? "" : ", or give a value for every row"}.`,
    !isDone && "Reading…",
    mistakes.length > 0 && "Nothing is imported until each row can be read, or is left out.",
    guess.doubts.length > 0 && !checked && "Look at the guesses above, and tick that you have.",
    rows.length === 0 && "There are no rows to import.",
    changing === 0 && "The laboratory has all of this already, so there is nothing to import.",
  ].find(Boolean);

  return (
    <Form action="Import" onSubmit={submit} obstacle={obstacle || undefined}>
      <ColumnUses {...mapper} />
      {guess.doubts.length > 0 && (
        <div class="notice stack">
          {guess.doubts.map(({ cause }) => (
            <p key={cause}>{cause}</p>
          ))}
          <Tick checked={checked} onChange={setChecked}>
            I have looked, and the columns are as I want them
          </Tick>
        </div>
      )}
      <Defaults {...mapper} wanted={mistakes.flatMap(({ field, text }) => (field && !text ? field : []))} />
      <Mending {...mapper} mistakes={mistakes} />
      {choices?.(rows)}
      {rows.length > 0 && <Preview {...props} rows={rows} ignored={passedOver(sheet, mapping)} />}
    </Form>
  );
}

/** Takes a list from a file or a paste, lets the referee say what its columns are, and sends it. */
export function ListImport<T extends Changing>(props: Props<T>): ComponentChildren {
  const [source, setSource] = useState<{ of: string | Worksheet[]; turn: number }>({ of: "", turn: 0 });
  const [choice, setChoice] = useState({ place: 0, hasHeader: true });
  const recognise = useMemo(() => recogniserOf(props.list), []);
  const { value: sheets = [], fault } = useMemo(
    () =>
      attempted(() => {
        const { of } = source;
        if (of.length > MAX_FILE_BYTES) throw new Unreadable(TOO_LARGE);
        const found =
          typeof of === "string"
            ? sheetsIn(of, recognise)
            : of.flatMap(({ title, lines }) => sheetOfLines(title, lines, recognise));
        if (found.length === 0 && String(of).trim())
          throw new Unreadable("No list was found in that. It needs rows of cells, under a row of headings.");
        return found.sort((a, b) => recognise(b.headings) - recognise(a.headings));
      }),
    [source],
  );
  const headed = sheets[choice.place];
  const sheet = useMemo(() => headed && (choice.hasHeader ? headed : headless(headed)), [headed, choice]);
  const options = sheets.map(({ title, rows }, place) => ({
    label: `${place + 1}. ${title || "A list"} (${counted(rows.length, "row")})`,
    place,
  }));
  const chosen = options[choice.place];

  function take(of: typeof source.of): void {
    setSource(({ turn }) => ({ of, turn: turn + 1 }));
    setChoice({ place: 0, hasHeader: true });
  }

  async function openWorkbook(file: File): Promise<boolean> {
    if (!/\.(xls[xm]?|ods)$/i.test(file.name)) return false;
    take(await (await import("./workbook.ts")).worksheetsIn(file));
    return true;
  }

  return (
    <div class="stack importing">
      <FileOrPaste
        fileLabel="A spreadsheet, or a Markdown or JSON file"
        pasteLabel="Or paste cells, with their header"
        accept=".csv,.tsv,.xlsx,.md,.json,.txt,text/*"
        onText={take}
        onFile={openWorkbook}
      />
      {!sheet && !fault && (
        <small>Any headings will do. You will be asked what each column is before anything is saved.</small>
      )}
      <Fault>{fault}</Fault>
      {typeof source.of !== "string" && (
        <p class="notice">
          A workbook's formats aren't read. If one adds a coin or a unit, such as sp, put that in its column's heading.
        </p>
      )}
      {chosen && options.length > 1 && (
        <SelectField
          label="Which of its lists"
          {...{ options, chosen }}
          onChange={({ place }) => setChoice({ place, hasHeader: true })}
        />
      )}
      {headed && headed.headerRow > 0 && recognise(headed.headings) === 0 && (
        <Tick checked={choice.hasHeader} onChange={(hasHeader) => setChoice({ ...choice, hasHeader })}>
          The first row is a header
        </Tick>
      )}
      {sheet && <Mapped key={JSON.stringify([source.turn, choice])} {...props} sheet={sheet} />}
    </div>
  );
}
