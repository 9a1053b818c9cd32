import type { ComponentChildren } from "preact";
import { addRecipe, detailsIn, editRecipe } from "../../core/features/recipes/recipes.ts";
import { visibilityOf } from "../../core/features/recipes/visibility.ts";
import { NO_FORECAST } from "../../core/forms/forecast.ts";
import { find } from "../../core/state/register.ts";
import type { Command } from "../../core/state/state.ts";
import { useLab } from "../client/lab.ts";
import { ForecastView } from "./forecast.tsx";

function WhoSees({ page }: { page: Parameters<typeof visibilityOf>[3] }): ComponentChildren {
  const { book, view, pagesSeen } = useLab();
  const { who, warnings } = visibilityOf(book, view, pagesSeen, page);
  return <ForecastView forecast={{ ...NO_FORECAST, facts: [{ label: "Who sees it", text: who }], warnings }} />;
}

/** Tells the referee what a command that writes a page will show the table. It needs the log, which a forecast hasn't. */
export function PageVisibility({ command }: { command: Command }): ComponentChildren {
  const { book, open } = useLab();
  if (addRecipe.is(command)) {
    const { name, hidden, knownBy } = command;
    return <WhoSees page={{ name, hidden, known: knownBy.length > 0, details: detailsIn(book, command) }} />;
  }
  if (!editRecipe.is(command)) return null;
  const { recipe: id, name, hidden = !find(open.recipes, id) } = command;
  return <WhoSees page={{ id, name, hidden, known: false, details: detailsIn(book, command) }} />;
}
