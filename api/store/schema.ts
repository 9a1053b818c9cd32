import { isNotNull } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { LabEvent } from "../../core/lab/commit.ts";
import type { KeyRole } from "../keys.ts";

// No foreign keys: drizzle-kit rebuilds tables, and a cascade would empty them as it did.

export const labs = sqliteTable(
  "labs",
  {
    id: text("id").primaryKey(),
    rulebook: text("rulebook").notNull(),
    openSeed: text("open_seed").notNull(),
    secretSeed: text("secret_seed").notNull(),
    /** The wall time at which something next falls due. The cron reads it in case the alarm is lost. */
    wakeAt: integer("wake_at"),
  },
  (table) => [index("labs_wake_at").on(table.wakeAt).where(isNotNull(table.wakeAt))],
);

export const keys = sqliteTable(
  "keys",
  {
    lab: text("lab").notNull(),
    hash: text("hash").notNull(),
    role: text("role").$type<KeyRole>().notNull(),
    seat: text("seat"),
    /** The key itself, for the links that the referee can be shown again. Never a seat's. */
    plain: text("plain"),
  },
  (table) => [primaryKey({ columns: [table.lab, table.hash] })],
);

export const commits = sqliteTable(
  "commits",
  {
    lab: text("lab").notNull(),
    /** Never leaves the server: a gap in it would show the table where a secret commit lies. */
    row: integer("row").notNull(),
    id: text("id").notNull(),
    at: text("at").notNull(),
    gameTime: integer("game_time").notNull(),
    by: text("by"),
    events: text("events", { mode: "json" }).$type<LabEvent[]>().notNull(),
    forTable: integer("for_table", { mode: "boolean" }).notNull(),
    /** Of the command, to tell a retry from another command under the same idempotency key. */
    digest: text("digest"),
    created: text("created"),
  },
  (table) => [primaryKey({ columns: [table.lab, table.row] }), uniqueIndex("commits_id").on(table.lab, table.id)],
);
