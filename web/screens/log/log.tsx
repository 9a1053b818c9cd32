import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import type { Option } from "../../../core/lab/field.ts";
import { useLab } from "../../lab/lab.ts";
import { pathTo } from "../../lab/links.ts";
import { Empty, Section } from "../../ui/section.tsx";
import { Entry } from "./entry.tsx";
import { type Filter, passing, TOPICS } from "./filter.ts";

const PAGE = 40;

interface Narrowing {
  label: string;
  all: string;
  options: readonly Option[];
  value?: string;
  onChange(value: string): void;
}

function Narrow({ label, all, options, value, onChange }: Narrowing): ComponentChildren {
  return (
    <select aria-label={label} value={value ?? ""} onChange={(event) => onChange(event.currentTarget.value)}>
      <option value="">{all}</option>
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

export function Log(): ComponentChildren {
  const { id, open, teller, stream } = useLab();
  const commits = stream.commits.value;
  const { at } = useLocation().query;
  const [filter, setFilter] = useState<Filter>({ text: "" });
  const [shown, setShown] = useState(PAGE);
  const matching = useMemo(() => commits.filter(passing(filter, teller)), [commits, filter]);
  const sought = at ? commits.findLast((commit) => commit.id === at) : undefined;
  const characters = Object.values(open.characters).map(({ id, name }) => ({ value: id, label: name }));
  function narrow(change: Partial<Filter>): void {
    setFilter({ ...filter, ...change });
    setShown(PAGE);
  }
  return (
    <>
      {sought && (
        <Section title="The result" tools={<a href={pathTo(id, "log")}>Close</a>}>
          <Entry commit={sought} marked />
        </Section>
      )}
      <Section title="The log">
        <search class="filters">
          <input
            type="search"
            aria-label="Search the log"
            placeholder="Search the log"
            value={filter.text}
            onInput={(event) => narrow({ text: event.currentTarget.value })}
          />
          <Narrow
            label="Character"
            all="Everyone"
            options={characters}
            value={filter.character}
            onChange={(character) => narrow({ character })}
          />
          <Narrow
            label="Topic"
            all="Everything"
            options={TOPICS}
            value={filter.topic}
            onChange={(topic) => narrow({ topic })}
          />
        </search>
        <div class="ledger">
          {matching
            .slice(-shown)
            .reverse()
            .map((commit) => (
              <Entry key={commit.id} commit={commit} />
            ))}
        </div>
        {matching.length === 0 && <Empty>Nothing in the log matches.</Empty>}
        {matching.length > shown && (
          <button type="button" onClick={() => setShown(shown + PAGE)}>
            Show earlier
          </button>
        )}
      </Section>
    </>
  );
}
