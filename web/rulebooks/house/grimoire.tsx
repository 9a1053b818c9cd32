import type { ComponentChildren } from "preact";
import { currentRules, type House, type HouseRecipe } from "../../../core/rulebooks/house/play/types.ts";
import type { View } from "../../../core/state/state.ts";
import { inGold } from "../../../core/text/money.ts";
import { capitalised } from "../../../core/text/words.ts";
import { RecipeBook } from "../../screens/recipes/book.tsx";
import { valueInWords } from "./values.ts";

const FIELDS_IN_GIST = 3;

export function Grimoire({ open }: View<House>): ComponentChildren {
  const fields = Object.entries(currentRules(open)?.recipe ?? {}).filter(
    ([, { type }]) => type !== "flag" && type !== "text",
  );
  function gist({ details }: HouseRecipe): string {
    const figures = fields
      .filter(([key]) => key in details)
      .slice(0, FIELDS_IN_GIST)
      .map(([key, field]) => {
        const value = valueInWords(field, details[key]);
        return field.type === "choice" || field.type === "span" ? capitalised(value) : `${field.label}: ${value}`;
      });
    return [...figures, ...(details.priceCp > 0 ? [inGold(details.priceCp)] : [])].join(" · ");
  }
  return (
    <RecipeBook gist={gist} title="Recipes" blank="The book is empty. The referee writes or imports its recipes." />
  );
}
