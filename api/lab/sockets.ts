import { type Audience, type Commit, project } from "../../core/state/commit.ts";
import { Problem } from "../shared/problem.ts";

/** Of those that have given a good key, and as many again of those that have yet to. */
export const MAX_SOCKETS = 200;
const TOO_MANY = "too-many-sockets";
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

  private oldestFirst(): WebSocket[] {
    const aged = this.open().map((socket) => ({ socket, openedAt: attachmentOf(socket).openedAt }));
    return aged.sort((a, b) => a.openedAt - b.openedAt).map(({ socket }) => socket);
  }

  /** It can't yet be known whose it is, so it is never refused. The longest wait for a key ends instead. */
  accept(lab: string): Response {
    const waiting = this.oldestFirst().filter((socket) => !attachmentOf(socket).viewer);
    for (const [place, socket] of waiting.entries()) {
      const late = Date.now() - attachmentOf(socket).openedAt > SUBSCRIBE_WITHIN_MS;
      if (late || waiting.length - place >= MAX_SOCKETS) socket.close(4408, "No key was sent");
    }
    const { 0: client, 1: server } = new WebSocketPair();
    this.ctx.acceptWebSocket(server);
    attach(server, { lab, openedAt: Date.now() });
    return new Response(null, { status: 101, webSocket: client });
  }

  /** In a full lab, the key with the most sockets gives up its oldest. So no key can lock another out. */
  makeRoomFor(keyHash: string): void {
    const readers = this.oldestFirst().filter((socket) => attachmentOf(socket).viewer);
    if (readers.length < MAX_SOCKETS) return;
    const keys = readers.map((socket) => attachmentOf(socket).keyHash);
    const countOf = (wanted: string | undefined): number => keys.filter((key) => key === wanted).length;
    const counts = keys.map(countOf);
    const most = Math.max(...counts);
    if (most <= countOf(keyHash) + 1)
      throw new Problem(429, TOO_MANY, `A lab can have ${MAX_SOCKETS} pages open. Close some.`);
    readers[counts.indexOf(most)]?.close(4429, TOO_MANY);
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
