import type { Formatter } from "../../../core/engine/event.ts";
import { describe } from "../../../core/engine/formatter.ts";
import { eventKind } from "../../../core/engine/registry.ts";
import { rewoundForTable } from "../../../core/engine/rewind.ts";
import { isRoll } from "../../../core/engine/roll-events.ts";
import { purseChanged } from "../../../core/features/purses/purses.ts";
import type { Commit, LabEvent } from "../../../core/state/commit.ts";

export interface Filter {
  text: string;
  character?: string;
  activity?: string;
  topic?: string;
}

export const TOPICS: readonly {
  value: string;
  label: string;
  holds(event: LabEvent, formatter: Formatter): boolean;
}[] = [
  { value: "results", label: "Results", holds: (event, { book }) => eventKind(book, event).news === "finished" },
  { value: "disasters", label: "Disasters", holds: (event, { book }) => eventKind(book, event).news === "disaster" },
  { value: "dice", label: "Dice", holds: isRoll },
  {
    value: "overrides",
    label: "Overrides",
    holds: (event) => "overridden" in event || event.type === rewoundForTable.type,
  },
  { value: "money", label: "Money", holds: purseChanged.is },
];

const plain = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// A commit never changes, so its words are worked out once and not at every keystroke.
const wordsOf = new WeakMap<Commit, string>();

function says(commit: Commit, text: string, formatter: Formatter): boolean {
  const words = wordsOf.get(commit) ?? plain(commit.events.map((event) => describe(event, formatter) ?? "").join("\n"));
  wordsOf.set(commit, words);
  return words.includes(text);
}

function names({ events }: Commit, id: string | undefined): boolean {
  return (
    !id ||
    events.some((event) =>
      Object.values(event).some((value) => value === id || (Array.isArray(value) && value.includes(id))),
    )
  );
}

export function passing(
  { text, character, activity, topic }: Filter,
  formatter: Formatter,
): (commit: Commit) => boolean {
  const holds = TOPICS.find(({ value }) => value === topic)?.holds;
  const sought = plain(text.trim());
  return (commit) =>
    names(commit, character) &&
    names(commit, activity) &&
    (!holds || commit.events.some((event) => holds(event, formatter))) &&
    (!sought || says(commit, sought, formatter));
}
