import { lookOf } from "../../art/looks.ts";
import { Thing } from "../../art/thing.tsx";
import { type Term, termsWith } from "../../client/terms.ts";
import "./rules.css";
import type { ComponentChildren } from "preact";
import { capitalised } from "../../../core/text/words.ts";
import { useLab } from "../../client/lab.ts";
import { useListing } from "../../client/listings.ts";
import type { Block, Grid } from "../../client/rulebook-pages.ts";
import { Explained } from "../../ui/explained.tsx";
import { Fault, useLoaded } from "../../ui/on-demand.tsx";
import { Section } from "../../ui/section.tsx";
import { IN_EVERY_LAB } from "./common.ts";
import { mishapChapter } from "./mishap-chart.ts";

const MARKS = { ruling: "Ruling", house: "House rule", setting: "Setting" };

/** A row with more letters than this is too tight for columns on a phone. */
const SHORT_ROW = 64;

function Table({ caption, head, rows }: Grid): ComponentChildren {
  const wordy = rows.some((cells) => cells.join("").length > SHORT_ROW);
  return (
    <table class={head.length > 2 ? (wordy ? "broad wordy" : "broad") : undefined}>
      {caption && <caption>{caption}</caption>}
      <thead>
        <tr>
          {head.map((heading) => (
            <th key={heading} scope="col">
              {capitalised(heading)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column} data-heading={capitalised(head[column] ?? "")}>
                <Explained>{capitalised(String(cell))}</Explained>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Passage({ block }: { block: Block }): ComponentChildren {
  if (typeof block === "string")
    return (
      <p>
        <Explained>{block}</Explained>
      </p>
    );
  if ("mark" in block) {
    return (
      <p class={`gloss ${block.mark}`}>
        <b>{MARKS[block.mark]}</b> <Explained>{block.text}</Explained>
      </p>
    );
  }
  return (
    <div class="grids">
      {block.grids.map((grid, index) => (
        <Table key={index} {...grid} />
      ))}
    </div>
  );
}

const WORDS = "Words to know";

function Words({ terms }: { terms: readonly Term[] }): ComponentChildren {
  return (
    <Section title={WORDS} card>
      <dl class="words">
        {termsWith(terms).map(({ words: [name], meaning }) => (
          <div key={name}>
            <dt>{capitalised(name)}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

function turnTo(title: string): void {
  const chapter = document.querySelector<HTMLElement>(`section[aria-label="${CSS.escape(title)}"]`);
  if (!chapter) return;
  // The keyboard goes on from the chapter, and not from the list of them.
  chapter.tabIndex = -1;
  chapter.focus({ preventScroll: true });
  chapter.scrollIntoView();
}

export function Rules(): ComponentChildren {
  const { pages, book, open } = useLab();
  const { value, fault } = useLoaded(() => pages.rules(open), [JSON.stringify(open.settings), book]);
  const listing = useListing(book.id);
  const { name, credit } = pages.written?.titleIn(open) ?? { name: listing?.name, credit: `From ${listing?.credit}` };
  if (!value) return <Fault>{fault}</Fault>;
  const chapters = [...value, mishapChapter(open, book.coinage(open.settings), pages.mishapOccasion), IN_EVERY_LAB];
  return (
    <div class="rulebook">
      <div class="stack contents">
        <header class="row">
          <Thing look={lookOf("book")} />
          <h2>{name}</h2>
        </header>
        {credit && <small>{credit}</small>}
        <nav aria-label="Chapters">
          {[...chapters.map(({ title }) => title), WORDS].map((title) => (
            <button key={title} type="button" onClick={() => turnTo(title)}>
              <span>{title}</span>
            </button>
          ))}
        </nav>
      </div>
      <div class="stack">
        <p class="soft">
          These are the rules as this laboratory plays them. A <b>ruling</b> settles something that the original leaves
          open, a <b>house rule</b> is Athanor's own, and a <b>setting</b> is the referee's to change. Tap a word with
          dots under it to see what it means.
        </p>
        {chapters.map(({ title, blocks }) => (
          <Section key={title} title={title} card>
            {blocks.map((block, index) => (
              <Passage key={index} block={block} />
            ))}
          </Section>
        ))}
        <Words terms={pages.terms} />
      </div>
    </div>
  );
}
