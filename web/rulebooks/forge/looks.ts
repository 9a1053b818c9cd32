import { forge } from "../../../core/rulebooks/forge/index.ts";
import type { Forge } from "../../../core/rulebooks/forge/types.ts";
import { lookOf } from "../../art/looks.ts";
import type { Looks } from "../../client/looks.ts";

export const looks: Looks<Forge> = {
  book: forge,
  premises: ({ lab: { equipment } }) => ({
    worth:
      equipment === "research" ? "rich" : equipment === "basic" || equipment === "advanced" ? "comfortable" : "poor",
  }),
  tintOfWork: ({ work }) => lookOf(work.name).tint,
};
