import { and, eq, like, lte } from "drizzle-orm";
import type { Database } from "./database.ts";
import { serverSecrets } from "./schema.ts";

/** Made at first use, so that deploying asks for nothing. Of two that race to make it, both get the winner's. */
export async function serverSecret(db: Database, name: string, make: () => Promise<string>): Promise<string> {
  const read = db.select().from(serverSecrets).where(eq(serverSecrets.name, name));
  const kept = await read.get();
  if (kept) return kept.value;
  const value = await make();
  const [, [stored]] = await db.batch([db.insert(serverSecrets).values({ name, value }).onConflictDoNothing(), read]);
  return stored?.value ?? value;
}

const PASSING = "passing ";

/** One that is made anew when it is `keepMs` old. Its value opens with that date, so those past it sort first. */
export async function passingSecret(
  db: Database,
  name: string,
  keepMs: number,
  make: () => Promise<string>,
): Promise<string> {
  const now = new Date().toISOString();
  const read = db
    .select()
    .from(serverSecrets)
    .where(eq(serverSecrets.name, PASSING + name));
  const kept = await read.get();
  if (kept && kept.value > now) return kept.value.slice(now.length);
  const value = new Date(Date.now() + keepMs).toISOString() + (await make());
  const [, , [stored]] = await db.batch([
    db.delete(serverSecrets).where(and(like(serverSecrets.name, `${PASSING}%`), lte(serverSecrets.value, now))),
    db
      .insert(serverSecrets)
      .values({ name: PASSING + name, value })
      .onConflictDoNothing(),
    read,
  ]);
  return (stored?.value ?? value).slice(now.length);
}
