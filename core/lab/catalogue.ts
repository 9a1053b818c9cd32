import * as v from "valibot";
import { mishapChart } from "../mishap-chart/mishap.ts";
import { bench } from "./bench.ts";
import { characters } from "./characters.ts";
import { charter } from "./charter.ts";
import { clock } from "./clock.ts";
import { type Command, type CommandKind, commandSchema } from "./command.ts";
import type { Audience, LabEvent } from "./commit.ts";
import { conditions } from "./conditions.ts";
import type { EventKind } from "./event.ts";
import { inbox } from "./inbox.ts";
import { overrides } from "./overrides.ts";
import { type Parsed, parse } from "./parse.ts";
import { purses } from "./purse.ts";
import { recipes } from "./recipes.ts";
import { malformed } from "./refusal.ts";
import { repairs } from "./repairs.ts";
import { rewinds } from "./rewind.ts";
import { rolls } from "./rolls.ts";
import type { Rulebook, Vocabulary } from "./rulebook.ts";
import { seats } from "./seats.ts";
import { seeds } from "./seeds.ts";
import { stores } from "./stores.ts";

const SHARED: readonly Vocabulary[] = [
  charter,
  clock,
  rolls,
  characters,
  purses,
  conditions,
  stores,
  bench,
  repairs,
  inbox,
  mishapChart,
  seats,
  overrides,
  rewinds,
  seeds,
];

/** Every command and event of a lab that plays one rulebook. */
export interface Catalogue {
  commands: ReadonlyMap<string, CommandKind>;
  events: Record<Audience, ReadonlyMap<string, EventKind>>;
  /** Each is built when it is first asked for. */
  commandSchemas: Map<CommandKind, v.GenericSchema<unknown, Command>>;
  eventSchemas: Map<EventKind, v.GenericSchema<unknown, LabEvent>>;
}

const catalogues = new WeakMap<Rulebook, Catalogue>();

function byType<T extends { type: string }>(kinds: readonly T[]): Map<string, T> {
  return new Map(kinds.map((kind) => [kind.type, kind]));
}

export function catalogueOf(book: Rulebook): Catalogue {
  let catalogue = catalogues.get(book);
  if (!catalogue) {
    const parts = [...SHARED, ...(book.recipes ? [recipes] : []), book];
    const events = (audience: Audience): Map<string, EventKind> =>
      byType(parts.flatMap((part) => part.events).filter((kind) => kind.audience === audience));
    const commands = byType(parts.flatMap((part) => part.commands));
    catalogue = {
      commands,
      events: { table: events("table"), referee: events("referee") },
      commandSchemas: new Map(),
      eventSchemas: new Map(),
    };
    catalogues.set(book, catalogue);
  }
  return catalogue;
}

export function commandKind(book: Rulebook, type: string): CommandKind {
  const kind = catalogueOf(book).commands.get(type);
  if (!kind) throw new Error(`No command is called ${type}`);
  return kind;
}

export function eventKind(book: Rulebook, { type, audience }: LabEvent): EventKind {
  const kind = catalogueOf(book).events[audience].get(type);
  if (!kind) throw new Error(`No event is called ${type}`);
  return kind;
}

function once<Kind, Schema>(built: Map<Kind, Schema>, kind: Kind, build: () => Schema): Schema {
  const schema = built.get(kind) ?? build();
  built.set(kind, schema);
  return schema;
}

export function schemaOfCommand(book: Rulebook, kind: CommandKind): v.GenericSchema<unknown, Command> {
  return once(catalogueOf(book).commandSchemas, kind, () =>
    v.strictObject({ type: v.literal(kind.type), ...kind.fields(book) }),
  );
}

export function schemaOfEvent(book: Rulebook, kind: EventKind): v.GenericSchema<unknown, LabEvent> {
  return once(catalogueOf(book).eventSchemas, kind, () =>
    v.strictObject({ type: v.literal(kind.type), audience: v.literal(kind.audience), ...kind.fields(book) }),
  );
}

export function parseCommand(book: Rulebook, input: unknown): Parsed<Command> {
  const head = parse(commandSchema, input);
  if (head.refusal) return head;
  const kind = catalogueOf(book).commands.get(head.value.type);
  if (!kind) return { refusal: malformed("type", "this lab's rulebook has no such command") };
  return parse(schemaOfCommand(book, kind), input);
}
