import * as v from "valibot";
import { command } from "../../engine/command.ts";
import { tableEvent } from "../../engine/event.ts";
import type { Feature } from "../../engine/feature.ts";
import { id, line, prompted } from "../../forms/field.ts";
import { LIMITS } from "../../forms/limits.ts";

export const noteAdded = tableEvent(
  "note.added",
  { seat: v.nullable(id), text: v.string() },
  { touches: () => null, describe: ({ seat, text }, { name }) => `${name(seat ?? "")} leaves a note: “${text}”` },
);

export const addNote = command(
  "note.add",
  {
    text: prompted(line(LIMITS.noteLength), {
      label: "Your note",
      help: "It goes in the log, where the whole table can read it.",
      input: "name",
    }),
  },
  { title: "Leave a note", resolve: (step, { text }) => step.emit(noteAdded, { seat: step.seat, text }) },
);

export const notes: Feature = { commands: [addNote], events: [noteAdded] };
