import { connect, createServer, type Socket } from "node:net";

const PACKET_BYTES = 1460;

export interface Line {
  bitsASecond: number;
  roundTripMs: number;
}

/** One direction of a line, which all of its connections share. */
function oneWay({ bitsASecond, roundTripMs }: Line): (from: Socket, to: Socket, notBefore?: number) => void {
  let freeAt = 0;
  return (from, to, notBefore = 0) => {
    let delivered = Promise.resolve();
    function carry(bytes: number, deliver: () => void): void {
      freeAt = Math.max(freeAt, performance.now()) + (bytes * 8000) / bitsASecond;
      const due = Math.max(freeAt, notBefore) + roundTripMs / 2;
      const arrival = new Promise((arrived) => setTimeout(arrived, due - performance.now()));
      delivered = Promise.all([delivered, arrival]).then(deliver);
    }
    from.setNoDelay().on("data", (data: Buffer) => {
      for (let start = 0; start < data.length; start += PACKET_BYTES) {
        const packet = data.subarray(start, start + PACKET_BYTES);
        carry(packet.length, () => to.write(packet));
      }
    });
    from.on("close", () => carry(0, () => to.end())).on("error", () => {});
  };
}

/**
 * A relay to a local port, as slow as that line. Gives its address. The browser's own throttle is set page by page, and
 * would leave out what the service worker fetches.
 */
export async function slowLine(port: number, line: Line): Promise<string> {
  const [up, down] = [oneWay(line), oneWay(line)];
  const relay = createServer((browser) => {
    const server = connect(port, "127.0.0.1");
    // Opening a connection takes a round trip of its own.
    up(browser, server, performance.now() + line.roundTripMs);
    down(server, browser);
  });
  await new Promise<void>((listening) => relay.listen(0, "127.0.0.1", listening));
  return `http://127.0.0.1:${(relay.address() as { port: number }).port}`;
}
