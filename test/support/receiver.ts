import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

export interface Receiver {
  /** For `--webhook-host`. */
  host: string;
  received: { path: string; headers: IncomingHttpHeaders; body: Buffer }[];
  close(): void;
}

/** A real server on loopback. It says yes, but redirects whatever comes to `/moved`. */
export async function startReceiver(): Promise<Receiver> {
  const received: Receiver["received"] = [];
  const server = createServer(async (request, response) => {
    received.push({ path: request.url!, headers: request.headers, body: await buffer(request) });
    response.writeHead(request.url === "/moved" ? 307 : 201, { Location: "/elsewhere" }).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    host: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    received,
    close: () => void server.close().closeAllConnections(),
  };
}
