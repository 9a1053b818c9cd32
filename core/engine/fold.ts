import * as v from "valibot";
import { settingsSchema } from "../features/lab/lab.ts";
import type { Audience, Commit } from "../state/commit.ts";
import type { State, View } from "../state/state.ts";
import { eventKind } from "./registry.ts";
import type { Rulebook } from "./rulebook.ts";

export function blankState(book: Rulebook): State {
  const rules = book.blank();
  return {
    open: {
      name: "",
      rulebook: book.id,
      settings: v.parse(settingsSchema(book), {}),
      lab: v.parse(book.lab, {}),
      clock: { gameTime: 0, since: 0, rate: 0, heldAt: null, revision: 0 },
      seedHashes: { open: "", secret: "" },
      epoch: "",
      publishedThrough: null,
      seats: {},
      characters: {},
      lots: {},
      recipes: {},
      repairs: {},
      activities: {},
      waits: {},
      requests: {},
      rules: rules.open,
    },
    secret: { dueAt: {}, inHand: {}, steps: {}, requests: {}, decisions: {}, recipes: {}, rules: rules.secret },
  };
}

export function viewOf(state: State, viewer: Audience): View {
  return viewer === "referee" ? { open: state.open, secret: state.secret } : { open: state.open };
}

/** For commits with no rewind among them. Changes `view` in place: copying the stores for every commit would make a long log quadratic. */
export function fold<V extends View>(book: Rulebook, view: V, commits: Iterable<Commit>): V {
  for (const commit of commits) {
    for (const event of commit.events) {
      const kind = eventKind(book, event);
      kind.evolve?.(view.open, event, commit);
      if (view.secret) kind.evolveSecret?.(view.secret, event, commit);
    }
  }
  return view;
}
