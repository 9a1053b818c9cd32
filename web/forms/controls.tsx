import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Option } from "../../core/forms/field.ts";
import { type Coinage, formatMoney, parseMoney } from "../../core/text/money.ts";
import { MONTH, SECONDS_IN } from "../../core/text/time.ts";
import { formatNumber, nameKey } from "../../core/text/words.ts";
import { LongList } from "../ui/long-list.tsx";
import { SearchBox } from "../ui/search-box.tsx";

/** What ties a control to its label, help and mistake. */
export interface Wiring {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
  "aria-label"?: string;
  placeholder?: string;
  /** The id of its suggestions. */
  list?: string;
}

export interface Control {
  wiring: Wiring;
  value: unknown;
  onChange(value: unknown): void;
}

interface Typing extends Control {
  show(value: unknown): string;
  /** Text that it can't read is passed on as it is, for the field's schema to name the mistake. */
  read(text: string): unknown;
  inputMode?: "numeric" | "decimal";
  figure?: boolean;
}

function Typed({ wiring, value, onChange, show, read, inputMode, figure }: Typing): ComponentChildren {
  const [text, setText] = useState(value === undefined ? "" : show(value));
  return (
    <input
      {...wiring}
      type="text"
      autoComplete="off"
      inputMode={inputMode}
      value={text}
      // What is typed replaces a figure that was filled in, and isn't run together with it.
      onFocus={({ currentTarget }) => figure && currentTarget.select()}
      onInput={({ currentTarget: { value: typed } }) => {
        setText(typed);
        onChange(typed.trim() === "" ? undefined : (read(typed) ?? typed));
      }}
    />
  );
}

export function readNumber(text: string): number | undefined {
  const plain = text.trim().replace("−", "-");
  return /^[-+]?(\d{1,3}(,\d{3})+|\d+|(?=\.\d))(\.\d+)?$/.test(plain) ? Number(plain.replaceAll(",", "")) : undefined;
}

export function NameControl(control: Control): ComponentChildren {
  return <Typed {...control} show={String} read={String} />;
}

const MOST_SUGGESTED = 12;

/** Those that begin with what was typed come first. */
export function completionsOf(typed: string, names: readonly string[]): string[] {
  const key = nameKey(typed);
  const matching = key === "" ? [] : names.filter((name) => nameKey(name).includes(key) && nameKey(name) !== key);
  return matching.sort((a, b) => nameKey(a).indexOf(key) - nameKey(b).indexOf(key)).slice(0, MOST_SUGGESTED);
}

export function CompletedControl({
  names,
  wiring,
  ...control
}: Control & { names: readonly string[] }): ComponentChildren {
  const list = `${wiring.id}-names`;
  return (
    <>
      <NameControl {...control} wiring={{ ...wiring, list }} />
      <datalist id={list}>
        {completionsOf(String(control.value ?? ""), names).map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

// A phone's number pad has no minus sign.
export function NumberControl({
  min,
  whole,
  ...control
}: Control & { min: number; whole: boolean }): ComponentChildren {
  const pad = whole ? "numeric" : "decimal";
  return <Typed {...control} show={String} read={readNumber} figure inputMode={min < 0 ? undefined : pad} />;
}

export function MoneyControl({ coinage, ...control }: Control & { coinage: Coinage }): ComponentChildren {
  const example = `${control.value === 0 ? 0 : 100} ${coinage[0].name}`;
  return (
    <Typed
      {...control}
      // A change of standard renames the coins, so the text is written afresh.
      key={coinage[0].name}
      wiring={{
        ...control.wiring,
        placeholder: control.value === 0 ? example : (control.wiring.placeholder ?? example),
      }}
      show={(value) => (typeof value !== "number" ? String(value) : value === 0 ? "" : formatMoney(value, coinage))}
      figure
      read={(text) => parseMoney(text, coinage)}
    />
  );
}

export function SpanControl({ wiring, value, onChange }: Control): ComponentChildren {
  const given = typeof value === "number" ? value : undefined;
  const [unit, setUnit] = useState(
    given
      ? (Object.values(SECONDS_IN).findLast((seconds) => given % seconds === 0) ?? SECONDS_IN.round)
      : SECONDS_IN.day,
  );
  const [count, setCount] = useState<unknown>(given && given / unit);
  function change(nextCount: unknown, nextUnit: number): void {
    setCount(nextCount);
    setUnit(nextUnit);
    onChange(typeof nextCount === "number" ? Math.round(nextCount * nextUnit) : nextCount);
  }
  return (
    <div class="pair">
      <NumberControl wiring={wiring} min={0} whole={false} value={count} onChange={(next) => change(next, unit)} />
      <select
        aria-label="Unit of time"
        value={unit}
        onChange={(event) => change(count, Number(event.currentTarget.value))}
      >
        {Object.entries(SECONDS_IN).map(([name, seconds]) => (
          <option key={name} value={seconds}>
            {name}s{seconds === MONTH && " of 30 days"}
          </option>
        ))}
      </select>
    </div>
  );
}

export function NoteControl({ wiring, value, onChange, lines }: Control & { lines: boolean }): ComponentChildren {
  const [text, setText] = useState(Array.isArray(value) ? value.join("\n") : String(value ?? ""));
  return (
    <textarea
      {...wiring}
      rows={3}
      value={text}
      onInput={({ currentTarget: { value: typed } }) => {
        setText(typed);
        onChange(lines ? typed.split("\n").filter((line) => line.trim() !== "") : typed);
      }}
    />
  );
}

type Choosing = Control & { options: readonly Option[] };

/** Enough for the longest table of any rulebook. A list that is longer can be searched. */
const MOST_OPTIONS = 120;

function useSearch(options: readonly Option[], wiring: Wiring): { box: ComponentChildren; found: readonly Option[] } {
  const [sought, setSought] = useState("");
  if (options.length <= MOST_OPTIONS) return { box: null, found: options };
  const key = nameKey(sought);
  const label = `Search these ${formatNumber(options.length)} choices`;
  return {
    box: <SearchBox label={label} controls={wiring.id} value={sought} onChange={setSought} />,
    found: key ? options.filter((option) => nameKey(option.label).includes(key)) : options,
  };
}

export function ChoiceControl({
  wiring: { placeholder, ...wiring },
  value,
  onChange,
  options,
}: Choosing): ComponentChildren {
  const { box, found } = useSearch(options, wiring);
  const listed = found.slice(0, MOST_OPTIONS);
  // What is chosen stays in the list, so that the form never sends one thing and shows another.
  const chosen = options.filter((option) => option.value === value && !listed.includes(option));
  return (
    <>
      {box}
      <select
        {...wiring}
        value={String(value ?? "")}
        onChange={({ currentTarget }) =>
          onChange(options.find((option) => String(option.value) === currentTarget.value)?.value)
        }
      >
        {placeholder !== undefined && <option value="">{placeholder}</option>}
        {[...chosen, ...listed].map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
        {found.length > listed.length && <option disabled>Search to find the rest</option>}
      </select>
    </>
  );
}

interface Ticking {
  checked: boolean;
  onChange(checked: boolean): void;
  describedBy?: string;
  children: ComponentChildren;
}

export function Tick({ checked, onChange, describedBy, children }: Ticking): ComponentChildren {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={checked}
        aria-describedby={describedBy}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

const TICKS_AT_ONCE = 30;
const FEW_TICKS = 3;

export function ChoicesControl({
  wiring,
  value,
  onChange,
  options,
  few,
}: Choosing & { few?: boolean }): ComponentChildren {
  const chosen: unknown[] = Array.isArray(value) ? value : [];
  const { box, found } = useSearch(options, wiring);
  const values: unknown[] = found.map((option) => option.value);
  return (
    <>
      {box}
      {!few && found.length > FEW_TICKS && (
        <Tick
          checked={values.every((each) => chosen.includes(each))}
          onChange={(on) => onChange([...chosen.filter((each) => !values.includes(each)), ...(on ? values : [])])}
        >
          <b>All {formatNumber(found.length)}</b>
        </Tick>
      )}
      <div id={wiring.id}>
        <LongList items={found} keyOf={(option) => option.value} batch={TICKS_AT_ONCE}>
          {(option) => (
            <Tick
              checked={chosen.includes(option.value)}
              onChange={(on) =>
                onChange(on ? [...chosen, option.value] : chosen.filter((each) => each !== option.value))
              }
            >
              {option.label}
            </Tick>
          )}
        </LongList>
      </div>
      {found.length > TICKS_AT_ONCE && <small>{formatNumber(chosen.length)} chosen.</small>}
    </>
  );
}
