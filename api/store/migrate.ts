const FILES = import.meta.glob<string>("../../migrations/*.sql", { query: "?raw", import: "default", eager: true });

const MIGRATIONS = Object.entries(FILES)
  .map(([path, sql]) => ({
    name: path.slice(path.lastIndexOf("/") + 1),
    statements: sql.split("--> statement-breakpoint"),
  }))
  .sort((a, b) => (a.name < b.name ? -1 : 1));

async function applied(binding: D1Database): Promise<string[]> {
  const [, names] = await binding.batch<{ name: string }>([
    binding.prepare("CREATE TABLE IF NOT EXISTS migrations (name TEXT PRIMARY KEY NOT NULL)"),
    binding.prepare("SELECT name FROM migrations"),
  ]);
  return names?.results.map(({ name }) => name) ?? [];
}

/** Each migration is one batch that first claims its name, so of two racing isolates exactly one applies it. */
export async function migrate(binding: D1Database): Promise<void> {
  let done = await applied(binding);
  for (const { name, statements } of MIGRATIONS) {
    if (done.includes(name)) continue;
    const claim = binding.prepare("INSERT INTO migrations (name) VALUES (?)").bind(name);
    try {
      await binding.batch([claim, ...statements.map((statement) => binding.prepare(statement))]);
    } catch (fault) {
      done = await applied(binding);
      if (!done.includes(name)) throw fault;
    }
  }
}
