import { Hono } from "hono";
import { viewOf } from "../../core/engine/fold.ts";
import { importRecipes } from "../../core/features/recipes/recipes.ts";
import { describeMistake, NOT_TEXT, readRecipeFile } from "../../core/files/recipes/reading.ts";
import { writeRecipeFile } from "../../core/files/recipes/writing.ts";
import { audienceOf } from "../../core/state/commit.ts";
import { runCommand } from "../lab/commands.ts";
import type { Ledger } from "../lab/ledger.ts";
import { validated } from "../shared/input.ts";
import { READERS } from "../shared/keys.ts";
import { Problem } from "../shared/problem.ts";
import { idempotencyKeyOf, type LabContext, withRole } from "./lab-context.ts";
import { recipesQuery } from "./schemas.ts";

const MISTAKES_TOLD = 10;

function assertHasBook({ book }: Ledger): void {
  if (!book.recipes) throw new Problem(409, "no-recipe-book", "This lab's rulebook has no recipe book.");
}

function textOf(bytes: ArrayBuffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: false }).decode(bytes);
  } catch {
    throw new Problem(400, "malformed", NOT_TEXT);
  }
}

export const recipeRoutes = new Hono<LabContext>();

recipeRoutes.get(
  "/recipes",
  withRole(READERS, (c, { ledger, caller }) => {
    assertHasBook(ledger);
    const file = writeRecipeFile(ledger.book, viewOf(ledger.state, audienceOf(caller.role)));
    return c.body(file, 200, { "Content-Type": "text/csv; charset=utf-8" });
  }),
);

recipeRoutes.post(
  "/recipes",
  withRole(["referee"], async (c, visit) => {
    const { ledger, queue } = visit;
    assertHasBook(ledger);
    const { hideNew, keepHidden } = validated(recipesQuery, c.req.query());
    const { pages, mistakes, tooLarge } = readRecipeFile(ledger.book, ledger.state, textOf(c.env.bytes), {
      hideNew: hideNew === "true",
      keepHidden: keepHidden === "true",
    });
    if (mistakes.length > 0) {
      const rest = mistakes.length > MISTAKES_TOLD ? [`And ${mistakes.length - MISTAKES_TOLD} more.`] : [];
      const detail = [...mistakes.slice(0, MISTAKES_TOLD).map(describeMistake), ...rest].join(" ");
      throw tooLarge
        ? new Problem(413, "too-large", detail)
        : new Problem(400, "malformed", detail, mistakes[0]?.column);
    }
    const command = importRecipes.draft({
      recipes: pages.map(({ page: { details, ...page } }) => ({ ...page, ...details })),
    });
    return c.json(await runCommand(queue, visit, command, idempotencyKeyOf(c)));
  }),
);
