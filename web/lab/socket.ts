import ReconnectingWebSocket from "partysocket/ws";
import type { Commit } from "../../core/state/commit.ts";
import { API } from "./client.ts";

const PING_MS = 25_000;
const UNKNOWN_KEY = 4401;
const UNKNOWN_CURSOR = 4400;
const RESUME = 1013;

export interface Frame {
  commits: Commit[];
  more: boolean;
}

export interface Listener {
  cursor(): string | undefined;
  frame(frame: Frame): void;
  dropped(): void;
  /** The server's log isn't the one that was cached, as after a restore from a backup. */
  lostPlace(): void;
  shutOut(): void;
}

export interface Line {
  redial(): void;
  hangUp(): void;
}

export function listen(lab: string, key: string, listener: Listener): Line {
  const address = `${location.origin.replace("http", "ws")}${API}/labs/${lab}/live`;
  const delays = { minReconnectionDelay: 500, maxReconnectionDelay: 15_000, connectionTimeout: 10_000 };
  const socket = new ReconnectingWebSocket(address, [], { ...delays, maxEnqueuedMessages: 0 });
  const ended = new AbortController();
  let answered = true;

  // A phone that has slept keeps a socket that looks open and hears nothing.
  const pulse = setInterval(() => {
    if (socket.readyState !== socket.OPEN) return;
    if (answered) socket.send("ping");
    else socket.reconnect();
    answered = false;
  }, PING_MS);

  function hangUp(): void {
    ended.abort();
    clearInterval(pulse);
    socket.close();
  }

  function redial(): void {
    if (!ended.signal.aborted && !document.hidden) socket.reconnect();
  }

  socket.onopen = () => socket.send(JSON.stringify({ key, after: listener.cursor() }));
  socket.onmessage = ({ data }) => {
    answered = true;
    if (data !== "pong") listener.frame(JSON.parse(data));
  };
  socket.onclose = ({ code }) => {
    if (ended.signal.aborted || code === RESUME) return;
    if (code === UNKNOWN_KEY) {
      hangUp();
      listener.shutOut();
    } else if (code === UNKNOWN_CURSOR) listener.lostPlace();
    else if (code !== 1000) listener.dropped();
  };
  socket.onerror = () => listener.dropped();
  addEventListener("online", redial, { signal: ended.signal });
  addEventListener("offline", () => listener.dropped(), { signal: ended.signal });
  document.addEventListener("visibilitychange", redial, { signal: ended.signal });
  return { redial, hangUp };
}
