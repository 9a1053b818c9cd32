import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { listingFields } from "../../../core/features/catalogue/state.ts";
import { factsOfPage } from "../../../core/features/recipes/pages.ts";
import { visibilityOf } from "../../../core/features/recipes/visibility.ts";
import { type ReadPage, recipeList } from "../../../core/files/lists/recipes.ts";
import { writeList } from "../../../core/files/lists/writing.ts";
import { inOneLine } from "../../../core/forms/describe-values.ts";
import { counted } from "../../../core/text/words.ts";
import { useLab } from "../../client/lab.ts";
import { Tick } from "../../forms/controls.tsx";
import { ListImport } from "../../forms/importing/list-import.tsx";
import { effectsIn } from "./effects.ts";

function PageRow({
  read: { page, old, conflict },
  change,
}: {
  read: ReadPage;
  change: ComponentChildren;
}): ComponentChildren {
  const { book, view, formatter, pagesSeen } = useLab();
  const { warnings } = visibilityOf(book, view, pagesSeen, { ...page, id: old?.id, known: false });
  const known = conflict === "known" ? ["It can't be hidden, because a character knows it."] : [];
  return (
    <>
      <b>{page.name}</b> {change}{" "}
      <span class={page.hidden ? "mark" : "mark house"}>{page.hidden ? "Hidden" : "Shown to the table"}</span>
      {[...known, ...warnings].map((warning) => (
        <p key={warning} class="notice">
          {warning}
        </p>
      ))}
      <br />
      <small>{inOneLine(factsOfPage(page, formatter))}</small>
    </>
  );
}

export function ImportRecipes(): ComponentChildren {
  const lab = useLab();
  const [hideNew, setHideNew] = useState(false);
  const [reveal, setReveal] = useState(false);
  const [rolling, setRolling] = useState(true);
  const list = useMemo(
    () => recipeList(lab.book, lab.view, { hideNew, keepHidden: !reveal }),
    [hideNew, reveal, lab.open.recipes],
  );

  function choices(pages: readonly ReadPage[]): ComponentChildren {
    const revealing = pages.filter(({ conflict }) => conflict === "reveals").length;
    const effects = effectsIn(lab.open, pages);
    return (
      <>
        {pages.some(({ change }) => change === "new") && (
          <Tick checked={hideNew} onChange={setHideNew}>
            Hide all the new pages from the table. A page that is shown once can't be made secret again.
          </Tick>
        )}
        {effects.length > 0 && (
          <Tick checked={rolling} onChange={setRolling}>
            Roll the dice that a potion's words name when it is used. That gives {counted(effects.length, "potion")} an
            entry in the catalogue.
          </Tick>
        )}
        <small>What else a potion does, such as a condition that it gives, goes in the catalogue, under Stores.</small>
        {revealing > 0 && (
          <div class="notice">
            <p>
              The file says to show {counted(revealing, "page")} that you have hidden. Nothing hidden is shown unless
              you tick this.
            </p>
            <Tick checked={reveal} onChange={setReveal}>
              Show {revealing === 1 ? "it" : "them"} to the table
            </Tick>
          </div>
        )}
      </>
    );
  }

  async function send(body: string, pages: readonly ReadPage[]): Promise<void> {
    const effects = rolling ? effectsIn(lab.open, pages) : [];
    await lab.requestJson(`/recipes?hideNew=${hideNew}&keepHidden=${!reveal}`, { body });
    const { name, note, roll } = listingFields;
    if (effects.length > 0)
      await lab.requestJson("/goods", { body: writeList(lab.book, lab.open, { name, note, roll }, effects) });
  }

  return (
    <ListImport
      noun={["recipe"]}
      list={list}
      choices={choices}
      weightOf={({ conflict }) => (conflict ? 2 : 0)}
      draw={(read, change) => <PageRow read={read} change={change} />}
      send={send}
    />
  );
}
