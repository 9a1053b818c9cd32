const PARENT_CHECK_MS = 200;

/** Turns every way of being stopped into an exit, since that is when Miniflare ends workerd. */
export function exitWhenStopped(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(0));
  // A closed terminal can be met as a failed write before its signal comes.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => process.exit(0));

  // npm passes a signal to the shell that runs its script, and some shells die without passing it on.
  if (process.env.npm_lifecycle_event !== "start") return;
  const parent = process.ppid;
  setInterval(() => {
    if (process.ppid !== parent) process.exit(0);
  }, PARENT_CHECK_MS);
}
