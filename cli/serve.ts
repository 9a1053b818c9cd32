import { isIPv6 } from "node:net";
import type { ServeOptions } from "./arguments.ts";
import { startCron } from "./cron.ts";
import { prepareDataFolder } from "./data-folder.ts";
import { leaveOperatorKey } from "./operator.ts";
import { availablePort } from "./port.ts";
import { startRuntime } from "./runtime.ts";
import { exitWhenStopped } from "./shutdown.ts";

export async function serve(options: ServeOptions): Promise<void> {
  exitWhenStopped();
  const { host, data } = options;
  const port = await availablePort(host, options.port);
  prepareDataFolder(data);
  const url = `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const runtime = await startRuntime({ ...options, port }, leaveOperatorKey(data, url));
  await runtime.ready;
  startCron(runtime);

  console.log(`Athanor is serving at ${url}`);
  console.log(`Labs are kept in ${data}. Press Ctrl-C to stop.`);
}
