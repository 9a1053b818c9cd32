import { lanAdvice, localUrl } from "./addresses.ts";
import type { ServeOptions } from "./arguments.ts";
import { startCron } from "./cron.ts";
import { assertNotInUse, claimDataFolder } from "./data-folder.ts";
import { availablePort } from "./port.ts";
import { startRuntime } from "./runtime.ts";
import { exitWhenStopped } from "./shutdown.ts";

export async function serve(options: ServeOptions): Promise<void> {
  exitWhenStopped();
  const { host, data } = options;
  await assertNotInUse(data);
  const port = await availablePort(host, options.port);
  const url = localUrl(host, port);
  const runtime = await startRuntime({ ...options, port }, claimDataFolder(data, url));
  await runtime.ready;
  startCron(runtime);

  const lines = [
    `Athanor is serving at ${url}`,
    lanAdvice(host, port),
    `Labs are kept in ${data}. Press Ctrl-C to stop.`,
  ];
  console.log(lines.filter(Boolean).join("\n"));
}
