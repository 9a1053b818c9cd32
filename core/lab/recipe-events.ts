import * as v from "valibot";
import { refereeEvent, tableEvent } from "./event.ts";
import { id, integer } from "./field.ts";
import type { Form, Rulebook } from "./rulebook.ts";
import { amend, find, type Recipe } from "./state.ts";
import type { Step } from "./step.ts";
import { counted } from "./words.ts";

export function recipeForm(book: Rulebook): Form<object> {
  if (!book.recipes) throw new Error("This rulebook has no recipes");
  return book.recipes.fields;
}

const named = { recipe: id, name: v.string() };
const written = (book: Rulebook) => ({ ...named, details: recipeForm(book) });

export const recipeWritten = tableEvent("recipe.written", written, {
  evolve(open, { recipe, name, details }) {
    open.recipes[recipe] = { id: recipe, name, details, knownBy: find(open.recipes, recipe)?.knownBy ?? [] };
  },
  evolveSecret(secret, { recipe }) {
    delete secret.recipes[recipe];
  },
  describe: ({ name }) => `The book has a page for ${name}.`,
});

export const recipeHidden = refereeEvent("recipe.written", written, {
  evolveSecret(secret, { recipe, name, details }) {
    secret.recipes[recipe] = { id: recipe, name, details, knownBy: [] };
  },
  describe: ({ name }) => `The book has a hidden page for ${name}.`,
});

export const recipeStruck = tableEvent("recipe.struck", named, {
  evolve(open, { recipe }) {
    delete open.recipes[recipe];
  },
  describe: ({ name }) => `${name} is struck from the book.`,
});

export const hiddenRecipeStruck = refereeEvent("recipe.struck", named, {
  evolveSecret(secret, { recipe }) {
    delete secret.recipes[recipe];
  },
  describe: recipeStruck.describe,
});

export const bookImported = refereeEvent(
  "recipe.imported",
  { read: integer, changed: integer },
  { describe: ({ read, changed }) => `${counted(read, "row")} imported, of which ${changed} changed the book.` },
);

const recipeLearned = tableEvent(
  "recipe.learned",
  { ...named, character: id },
  {
    evolve: (open, { recipe, character }) =>
      amend(open.recipes, recipe, ({ knownBy }) => ({ knownBy: [...knownBy, character] })),
    describe: ({ name, character }, teller) => `${teller.name(character)} now knows how to make ${name}.`,
  },
);

const recipeForgotten = tableEvent(
  "recipe.forgotten",
  { ...named, character: id },
  {
    evolve: (open, { recipe, character }) =>
      amend(open.recipes, recipe, ({ knownBy }) => ({ knownBy: knownBy.filter((other) => other !== character) })),
    describe: ({ name, character }, teller) => `${teller.name(character)} no longer knows how to make ${name}.`,
  },
);

/** Lets the table see a recipe, if it was hidden. */
export function publish(step: Step, { id, name, details }: Omit<Recipe, "knownBy">): void {
  if (!find(step.sofar.open.recipes, id)) step.emit(recipeWritten, { recipe: id, name, details });
}

export function learn(step: Step, recipe: Omit<Recipe, "knownBy">, character: string): void {
  publish(step, recipe);
  if (find(step.sofar.open.recipes, recipe.id)?.knownBy.includes(character)) return;
  step.emit(recipeLearned, { recipe: recipe.id, name: recipe.name, character });
}

export function forget(step: Step, { id, name }: Recipe, character: string): void {
  step.emit(recipeForgotten, { recipe: id, name, character });
}

export const recipeEvents = [
  bookImported,
  recipeWritten,
  recipeHidden,
  recipeStruck,
  hiddenRecipeStruck,
  recipeLearned,
  recipeForgotten,
];
