import * as v from "valibot";
import type { EventKind } from "../engine/event.ts";
import type { Rulebook } from "../engine/rulebook.ts";
import { integer } from "../forms/field.ts";
import type { LabEvent } from "../state/commit.ts";

type Nested = v.GenericSchema;
type StrictObject = v.StrictObjectSchema<v.ObjectEntries, undefined>;

/** All that an event may be made of. */
type Storable =
  | v.StringSchema<undefined>
  | v.NumberSchema<undefined>
  | v.BooleanSchema<undefined>
  | v.LiteralSchema<v.Literal, undefined>
  | v.PicklistSchema<v.PicklistOptions, undefined>
  | v.OptionalSchema<Nested, unknown>
  | v.NullableSchema<Nested, undefined>
  | v.ArraySchema<Nested, undefined>
  | v.RecordSchema<v.GenericSchema<string>, Nested, undefined>
  | StrictObject
  | v.LooseObjectSchema<v.ObjectEntries, undefined>
  | v.UnionSchema<Nested[], undefined>
  | v.VariantSchema<string, StrictObject[], undefined>;

const STORABLE = new Set<string>([
  "string",
  "number",
  "boolean",
  "literal",
  "picklist",
  "optional",
  "nullable",
  "array",
  "record",
  "strict_object",
  "loose_object",
  "union",
  "variant",
] satisfies Storable["type"][]);

const isStorable = (schema: { type: string }): schema is Storable => STORABLE.has(schema.type);

// JSON would turn an infinity into null.
const finite = v.pipe(v.number(), v.finite());
const piped = v.object({ pipe: v.array(v.object({ type: v.string() })) });
const isWhole = (schema: Nested): boolean => v.is(piped, schema) && schema.pipe.some(({ type }) => type === "integer");

function plainEntries(entries: v.ObjectEntries): v.ObjectEntries {
  return Object.fromEntries(Object.entries(entries).map(([key, entry]) => [key, plain(entry)]));
}

/**
 * The same shape and defaults, less every limit. Events borrow their shapes from forms, but a form's limits are on what
 * one person types at one time: the rules then multiply, add and rename, and whatever they make must be read back.
 */
function plain(schema: { type: string }): Nested {
  if (!isStorable(schema)) throw new Error(`An event can't store a ${schema.type}`);
  switch (schema.type) {
    case "string":
      return v.string();
    case "number":
      return isWhole(schema) ? integer : finite;
    case "boolean":
      return v.boolean();
    case "literal":
      return v.literal(schema.literal);
    case "picklist":
      return v.picklist(schema.options);
    case "optional":
      return v.optional(plain(schema.wrapped), schema.default);
    case "nullable":
      return v.nullable(plain(schema.wrapped));
    case "array":
      return v.array(plain(schema.item));
    case "record":
      return v.record(v.string(), plain(schema.value));
    case "strict_object":
      return v.strictObject(plainEntries(schema.entries));
    case "loose_object":
      return v.looseObject(plainEntries(schema.entries));
    case "union":
      return v.union(schema.options.map(plain));
    case "variant":
      return v.variant(
        schema.key,
        schema.options.map(({ entries }) => v.strictObject(plainEntries(entries))),
      );
  }
}

type EventSchema = v.GenericSchema<unknown, LabEvent>;

const built = new WeakMap<Rulebook, Map<EventKind, EventSchema>>();

/** What an event of this kind is stored as. `test/fixtures/stored-schemas` keeps each, and it may only grow. */
export function storedSchemaOf(book: Rulebook, kind: EventKind): EventSchema {
  const schemas = built.get(book) ?? new Map<EventKind, EventSchema>();
  const known = schemas.get(kind);
  if (known) return known;
  const schema = v.strictObject({
    type: v.literal(kind.type),
    audience: v.literal(kind.audience),
    ...plainEntries(kind.fields(book)),
  });
  built.set(book, schemas.set(kind, schema));
  return schema;
}
