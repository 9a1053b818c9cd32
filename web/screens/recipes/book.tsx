import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { recipeForm } from "../../../core/features/recipes/events.ts";
import { grantRecipes } from "../../../core/features/recipes/granting.ts";
import { factsOfPage, recipeIn } from "../../../core/features/recipes/pages.ts";
import { addRecipe } from "../../../core/features/recipes/recipes.ts";
import type { Recipe } from "../../../core/features/recipes/state.ts";
import { describeNotable } from "../../../core/forms/describe-values.ts";
import type { Fact } from "../../../core/forms/forecast.ts";
import { entriesOf, find } from "../../../core/state/register.ts";
import type { View } from "../../../core/state/state.ts";
import { counted, listed, nameKey } from "../../../core/text/words.ts";
import { useLab } from "../../client/lab.ts";
import { lookIn } from "../../client/looks.ts";
import { ownFirst } from "../../client/starter-book.ts";
import { AskButton, Offers } from "../../forms/buttons.tsx";
import { Tick } from "../../forms/controls.tsx";
import { showInLab } from "../../forms/dialogs.tsx";
import { Action } from "../../ui/action.tsx";
import { download } from "../../ui/download.ts";
import { Facts } from "../../ui/facts.tsx";
import { idOf, LongList } from "../../ui/long-list.tsx";
import { onDemand } from "../../ui/on-demand.tsx";
import { SearchBox } from "../../ui/search-box.tsx";
import { Secret } from "../../ui/secret.tsx";
import { Empty, Section } from "../../ui/section.tsx";
import { Leaf } from "./leaf.tsx";
import { makeableIn, ToHand } from "./to-hand.tsx";

const ImportRecipes = onDemand(async () => (await import("./import.tsx")).ImportRecipes);

interface Props {
  title: string;
  /** Said while the book is empty. */
  blank: string;
  /** A few words under a recipe's name. */
  gist(recipe: Recipe): string;
  /** What the rulebook adds to a recipe's page. */
  more?(view: View, recipe: string): ComponentChildren;
}

type Shared = Pick<Props, "gist" | "more">;

function RecipePage({ recipe, more }: { recipe: Recipe } & Shared): ComponentChildren {
  const lab = useLab();
  const { book, formatter, view } = lab;
  const { id, name, knownBy } = recipe;
  const factsOf = (values: object): Fact[] => describeNotable(recipeForm(book).entries, values, formatter);
  const facts = factsOfPage(recipe, formatter);
  const whole = view.secret && find(view.secret.recipes, id);
  const veiled = factsOf(whole?.details ?? {}).filter(({ label }) => !facts.some((fact) => fact.label === label));
  const read = Object.entries(whole?.details ?? {}).filter(([key, value]) =>
    lab.pagesSeen.hasField(recipe, key, value),
  );
  const seenBefore = factsOf(Object.fromEntries(read)).some(({ label }) => veiled.some((fact) => fact.label === label));
  return (
    <>
      {knownBy.length > 0 && <p class="kicker">Known by {listed(knownBy.map(formatter.name))}</p>}
      <Facts facts={facts} />
      {veiled.length > 0 && (
        <Secret label={seenBefore ? "Out of the table's book, but seen before" : "Kept from the table"}>
          <Facts facts={veiled} />
        </Secret>
      )}
      <ToHand recipe={recipe} />
      {more?.(view, id)}
      <Offers on={id} about={name} />
    </>
  );
}

const MOST_NAMED = 3;

function RecipeLeaf({ recipe, ...shared }: { recipe: Recipe } & Shared): ComponentChildren {
  const { formatter, open } = useLab();
  const { id, name, knownBy } = recipe;
  const knowers =
    knownBy.length > MOST_NAMED ? counted(knownBy.length, "alchemist") : listed(knownBy.map(formatter.name));
  function page(view: View): ComponentChildren {
    const now = find(view.open.recipes, id) ?? recipeIn(view, id);
    return now && <RecipePage recipe={now} {...shared} />;
  }
  return (
    <Leaf
      name={name}
      look={lookIn(open, name)}
      lines={[shared.gist(recipe), knowers && `Known by ${knowers}`]}
      page={page}
    />
  );
}

function named(recipes: readonly Recipe[], sought: string): readonly Recipe[] {
  const key = nameKey(sought);
  return key ? recipes.filter(({ name }) => nameKey(name).includes(key)) : recipes;
}

function Leaves({
  recipes,
  sought,
  ...shared
}: { recipes: readonly Recipe[]; sought: string } & Shared): ComponentChildren {
  const key = nameKey(sought);
  const matching = ownFirst(useLab(), named(recipes, sought), idOf);
  // What somebody can make comes first.
  const sorted = [true, false].flatMap((known) => matching.filter(({ knownBy }) => knownBy.length > 0 === known));
  return (
    <div class="cards leaves">
      <LongList key={key} items={sorted} keyOf={idOf} batch={8}>
        {(recipe) => <RecipeLeaf recipe={recipe} {...shared} />}
      </LongList>
    </div>
  );
}

function Tools(): ComponentChildren {
  const lab = useLab();
  const holdsSecrets = Object.keys(lab.view.secret?.recipes ?? {}).length > 0;
  async function save(): Promise<void> {
    const { writeRecipeFile } = await import("../../../core/files/lists/writing.ts");
    download(
      `${lab.open.name} recipes${holdsSecrets ? " (with secrets)" : ""}.csv`,
      writeRecipeFile(lab.book, lab.view),
      "text/csv",
    );
  }
  return (
    <>
      {lab.isReferee && <AskButton command={addRecipe.draft()} />}
      {lab.isReferee && <AskButton command={grantRecipes.draft()} />}
      {lab.isReferee && (
        <button type="button" onClick={() => showInLab(lab, "Import recipes", <ImportRecipes />)}>
          Import
        </button>
      )}
      <Action onPress={save}>{holdsSecrets ? "Export, with secrets" : "Export"}</Action>
    </>
  );
}

/** Any rulebook's recipes, drawn from its own fields. */
export function RecipeBook({ title, blank, ...shared }: Props): ComponentChildren {
  const lab = useLab();
  const { view } = lab;
  const [sought, setSought] = useState("");
  const [onlyMakeable, setOnlyMakeable] = useState(false);
  const makeable = useMemo(() => (onlyMakeable ? makeableIn(lab) : undefined), [onlyMakeable, view.open]);
  const shown = entriesOf(view.open.recipes);
  const kept = Object.values(view.secret?.recipes ?? {}).filter(({ id }) => !find(view.open.recipes, id));
  const keptFound = named(kept, sought);
  const [withdrawn, hidden] = [
    keptFound.filter((page) => lab.pagesSeen.has(page)),
    keptFound.filter((page) => !lab.pagesSeen.has(page)),
  ];
  return (
    <Section title={title} tools={<Tools />}>
      {shown.length + kept.length === 0 && <Empty>{blank}</Empty>}
      {shown.length + kept.length > 6 && (
        <search class="filters">
          <SearchBox label="Search the book" value={sought} onChange={setSought} />
        </search>
      )}
      {shown.length > 1 && lab.book.recipes?.ingredientsOf && lab.actor.role !== "spectator" && (
        <div class="filters">
          <Tick checked={onlyMakeable} onChange={setOnlyMakeable}>
            Only what can be made now
          </Tick>
        </div>
      )}
      {makeable?.size === 0 && <Empty>Nothing can be made as things stand. Open a recipe to see what it lacks.</Empty>}
      {sought.trim() && keptFound.length + named(shown, sought).length === 0 && <Empty>No page has that name.</Empty>}
      <Leaves recipes={makeable ? shown.filter(({ id }) => makeable.has(id)) : shown} sought={sought} {...shared} />
      {hidden.length > 0 && (
        <Secret label={`${counted(hidden.length, "page")} hidden from the table`}>
          <Leaves recipes={hidden} sought={sought} {...shared} />
        </Secret>
      )}
      {withdrawn.length > 0 && (
        <Secret label={`${counted(withdrawn.length, "page")} taken out of the table's book`}>
          <p class="soft">The table has seen these before, and can still read those versions in the log.</p>
          <Leaves recipes={withdrawn} sought={sought} {...shared} />
        </Secret>
      )}
    </Section>
  );
}
