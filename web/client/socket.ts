import ReconnectingWebSocket from "partysocket/ws";
import type { Commit } from "../../core/state/commit.ts";
import { API } from "./http.ts";

const PING_MS = 25_000;
const UNKNOWN_KEY = 4401;
const UNKNOWN_CURSOR = 4400;
const RESUME = 1013;

export interface Frame {
  commits: Commit[];
  more: boolean;
}

/** What the log doesn't tell: the links, seats or channels have changed, or the lab is gone. */
export type Notice = "changed" | "deleted";

export interface Listener {
  cursor(): string | undefined;
  opened(): void;
  notice(notice: Notice): void;
  frame(frame: Frame): void;
  dropped(): void;
  /** The server's log isn't the one that was cached, as after a restore from a backup. */
  cursorRejected(): void;
  keyRejected(): void;
}

export interface LiveSocket {
  reconnect(): void;
  close(): void;
}

export function listen(lab: string, key: string, listener: Listener): LiveSocket {
  const address = `${location.origin.replace("http", "ws")}${API}/labs/${lab}/live`;
  const delays = { minReconnectionDelay: 500, maxReconnectionDelay: 15_000, connectionTimeout: 10_000 };
  const socket = new ReconnectingWebSocket(address, [], { ...delays, maxEnqueuedMessages: 0 });
  const ended = new AbortController();
  let answered = true;

  // A phone that has slept keeps a socket that looks open and hears nothing.
  const heartbeat = setInterval(() => {
    if (socket.readyState !== socket.OPEN) return;
    if (answered) socket.send("ping");
    else socket.reconnect();
    answered = false;
  }, PING_MS);

  function close(): void {
    ended.abort();
    clearInterval(heartbeat);
    socket.close();
  }

  function reconnect(): void {
    if (!ended.signal.aborted && !document.hidden) socket.reconnect();
  }

  socket.onopen = () => {
    socket.send(JSON.stringify({ key, after: listener.cursor(), notices: true }));
    listener.opened();
  };
  socket.onmessage = ({ data }) => {
    answered = true;
    if (data === "pong") return;
    const message: Frame | { notice: Notice } = JSON.parse(data);
    if ("notice" in message) listener.notice(message.notice);
    else listener.frame(message);
  };
  socket.onclose = ({ code }) => {
    if (ended.signal.aborted || code === RESUME) return;
    if (code === UNKNOWN_KEY) {
      close();
      listener.keyRejected();
    } else if (code === UNKNOWN_CURSOR) listener.cursorRejected();
    else if (code !== 1000) listener.dropped();
  };
  socket.onerror = () => listener.dropped();
  addEventListener("online", reconnect, { signal: ended.signal });
  addEventListener("offline", () => listener.dropped(), { signal: ended.signal });
  document.addEventListener("visibilitychange", reconnect, { signal: ended.signal });
  return { reconnect, close };
}
