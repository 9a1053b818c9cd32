import { once } from "node:events";
import { createServer } from "node:net";
import { Failure, messageOf } from "./failure.ts";

/** Tries the address and returns its port, since Miniflare reports a bad one with a crash or a C++ trace. */
export async function availablePort(host: string, port: number): Promise<number> {
  const probe = createServer();
  try {
    await once(probe.listen(port, host), "listening");
  } catch (error) {
    throw new Failure(explain(error, host, port));
  }
  const address = probe.address();
  await once(probe.close(), "close");
  return typeof address === "object" && address ? address.port : port;
}

function explain(error: unknown, host: string, port: number): string {
  switch (error instanceof Error && "code" in error && error.code) {
    case "EADDRINUSE":
      return `Port ${port} is already in use. Stop what is using it (perhaps Athanor, or a workerd that one left behind), or choose another with --port.`;
    case "EACCES":
      return `This user may not listen on port ${port}. Choose one above 1023 with --port.`;
    case "EADDRNOTAVAIL":
    case "ENOTFOUND":
    case "EAI_AGAIN":
      return `"${host}" is not an address of this computer. Choose another with --host.`;
    default:
      return `Can't listen on ${host}, port ${port}: ${messageOf(error)}`;
  }
}
