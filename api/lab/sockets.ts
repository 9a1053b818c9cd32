import { type Audience, type Commit, project } from "../../core/state/commit.ts";
import { Problem } from "../shared/problem.ts";

export const MAX_SOCKETS = 200;
const SUBSCRIBE_WITHIN_MS = 10_000;
/** Survives hibernation. A socket has no `viewer`, and hears nothing, until its key is good and its backlog sent. */
interface Attachment {
  lab: string;
  openedAt: number;
  viewer?: Audience;
  keyHash?: string;
  /** It asked to be told of what isn't in the log. */
  notices?: boolean;
}

export const attachmentOf = (socket: WebSocket): Attachment => socket.deserializeAttachment();

export const attach = (socket: WebSocket, attachment: Attachment): void => socket.serializeAttachment(attachment);

export function frameOf(commits: readonly Commit[], more: boolean): string {
  return JSON.stringify({ commits, more });
}

function notify(socket: WebSocket, notice: "changed" | "deleted"): void {
  if (attachmentOf(socket).notices) socket.send(JSON.stringify({ notice }));
}

export const isOpen = (socket: WebSocket): boolean => socket.readyState === WebSocket.OPEN;

/** The lab's live readers. */
export class Sockets {
  constructor(private readonly ctx: DurableObjectState) {
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
  }

  private open(): WebSocket[] {
    return this.ctx.getWebSockets().filter(isOpen);
  }

  accept(lab: string): Response {
    for (const socket of this.open()) {
      const { viewer, openedAt } = attachmentOf(socket);
      if (!viewer && Date.now() - openedAt > SUBSCRIBE_WITHIN_MS) socket.close(4408, "No key was sent");
    }
    if (this.open().length >= MAX_SOCKETS) {
      throw new Problem(429, "too-many-sockets", `A lab can have ${MAX_SOCKETS} pages open. Close some.`);
    }
    const { 0: client, 1: server } = new WebSocketPair();
    this.ctx.acceptWebSocket(server);
    attach(server, { lab, openedAt: Date.now() });
    return new Response(null, { status: 101, webSocket: client });
  }

  broadcast(commits: readonly Commit[]): void {
    const frames = new Map<Audience, string | null>();
    for (const socket of this.open()) {
      const { viewer } = attachmentOf(socket);
      if (!viewer) continue;
      if (!frames.has(viewer)) {
        const seen = project(commits, viewer);
        frames.set(viewer, seen.length > 0 ? frameOf(seen, false) : null);
      }
      const frame = frames.get(viewer);
      if (frame) socket.send(frame);
    }
  }

  disconnect(keyHashes: readonly string[]): void {
    for (const socket of this.open()) {
      if (keyHashes.includes(attachmentOf(socket).keyHash ?? "")) socket.close(4401, "unknown-key");
    }
  }

  /** The links, seats' keys or channels have changed. Not for the table: a secret's news moves channels too. */
  announceChange(): void {
    for (const socket of this.open()) {
      if (attachmentOf(socket).viewer === "referee") notify(socket, "changed");
    }
  }

  /** Only a socket whose key was good learns that the lab was deleted. To any other, it might never have been. */
  closeAll(): void {
    for (const socket of this.open()) {
      notify(socket, "deleted");
      socket.close(4401, "unknown-key");
    }
  }
}
