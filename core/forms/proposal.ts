import type { Command } from "../state/state.ts";

/** Something that could be done with one subject, such as a lot or a character, filled in with likely answers. */
export interface Proposal {
  command: Command;
  /** A part of the subject's card that has buttons of its own. */
  place?: string;
  /** It goes after the everyday buttons. */
  rare?: boolean;
}

/** So that a command can be written as `condition && kind.draft(…)`. */
export type MaybeCommand = Command | false | null | undefined | "";

/** For a hook that has looked its subject up. If the subject is some other kind of thing, there is nothing to propose. */
export function proposeFor<T>(thing: T | undefined, propose: (thing: T) => MaybeCommand[], place?: string): Proposal[] {
  return thing === undefined ? [] : propose(thing).flatMap((command) => (command ? { command, place } : []));
}

/** A command for each thing, made only when it is asked for. */
export function* lazily<T>(things: Iterable<T>, propose: (thing: T) => MaybeCommand): Iterable<Command> {
  for (const thing of things) {
    const command = propose(thing);
    if (command) yield command;
  }
}
