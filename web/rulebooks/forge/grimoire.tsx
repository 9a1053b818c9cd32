import type { ComponentChildren } from "preact";
import { percentFor } from "../../../core/rulebooks/forge/chance.ts";
import { describeEffect, natureOf } from "../../../core/rulebooks/forge/discoveries.ts";
import type { Forge, ForgeRecipe } from "../../../core/rulebooks/forge/types.ts";
import { find, must } from "../../../core/state/register.ts";
import type { View } from "../../../core/state/state.ts";
import { formatSpan } from "../../../core/text/time.ts";
import { capitalised } from "../../../core/text/words.ts";
import { RecipeBook } from "../../screens/recipes/book.tsx";

function inEachHand({ open }: View<Forge>, id: string): ComponentChildren {
  const recipe = find(open.recipes, id);
  return recipe?.knownBy.map((character) => {
    const { name, sheet } = must(open.characters, character);
    const improved = natureOf(open, character, recipe).effects.filter(({ improvements }) => improvements > 0);
    return (
      <p key={character} class="aside">
        {name}: <b>{percentFor(sheet, recipe.details.level)}%</b>. {improved.map(describeEffect).join(" ")}
      </p>
    );
  });
}

const gist = ({ details }: ForgeRecipe): string =>
  `${capitalised(details.level)} level · ${formatSpan(details.seconds)}`;

export function Grimoire(): ComponentChildren {
  return (
    <RecipeBook
      gist={gist}
      title="Recipes"
      blank="The book is empty. The referee writes or imports its recipes."
      more={inEachHand}
    />
  );
}
