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

function Table({ caption, head, rows }: Grid): ComponentChildren {
  return (
    <table class={head.length > 2 ? "broad" : undefined}>
      {caption && <caption>{caption}</caption>}
      <thead>
        <tr>
          {head.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column}>{capitalised(String(cell))}</td>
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
      <p>
        <span class={`mark ${block.mark}`}>{MARKS[block.mark]}</span> <Explained>{block.text}</Explained>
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

export function Rules(): ComponentChildren {
  const { pages, book, open } = useLab();
  const { value, fault } = useLoaded(() => pages.rules(open), [JSON.stringify(open.settings)]);
  const chapters = value
    ? [...value, mishapChapter(open, book.coinage(open.settings), pages.mishapOccasion), IN_EVERY_LAB]
    : [];
  const listing = useListing(book.id);
  const turnTo = (title: string): void =>
    document.querySelector(`section[aria-label="${CSS.escape(title)}"]`)?.scrollIntoView();
  return (
    <>
      <Section title={listing?.name ?? "Rules"}>
        <p>
          From {listing?.credit}. The tables are the ones that the dice are read against. A <b>ruling</b> settles
          something that the text leaves open, and a <b>house rule</b> is Athanor's own.
        </p>
        <nav class="buttons" aria-label="Chapters">
          {chapters.map(({ title }) => (
            <button key={title} type="button" class="quiet" onClick={() => turnTo(title)}>
              {title}
            </button>
          ))}
        </nav>
      </Section>
      <Fault>{fault}</Fault>
      {chapters.map(({ title, blocks }) => (
        <Section key={title} title={title} card>
          {blocks.map((block, index) => (
            <Passage key={index} block={block} />
          ))}
        </Section>
      ))}
    </>
  );
}
