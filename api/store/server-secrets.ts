import { eq } from "drizzle-orm";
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
