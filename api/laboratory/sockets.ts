import * as v from "valibot";
import { type Audience, audienceOf, type Commit, project } from "../../core/state/commit.ts";
import { READERS } from "../keys.ts";
import { Problem } from "../problem.ts";
import { problemFrom, readJson, unknownCursor, validated } from "../routes/reading.ts";
import { readPage, rowOfCursor } from "../store/commits.ts";
import type { Keeper, Visit } from "./keeper.ts";

export const MAX_SOCKETS = 200;
const COMMITS_PER_FRAME = 500;
/** Under D1's 50 queries an invocation. A longer backlog ends in a close, and the client resumes from its cursor. */
const PAGES_PER_BACKLOG = 25;
const GREETING_MS = 10_000;
const TRY_AGAIN = 1013;

export const greetingSchema = v.object({
  key: v.string("must be text"),
  after: v.nullish(v.string("must be a commit id")),
});

/** Survives hibernation. A socket has no `viewer`, and hears nothing, until its key is good and its backlog sent. */
interface Attachment {
  lab: string;
  openedAt: number;
  viewer?: Audience;
  keyHash?: string;
}

/** Every commit asks for every socket's, so each is decoded once. */
const decoded = new WeakMap<WebSocket, Attachment>();

export function attachmentOf(socket: WebSocket): Attachment {
  const attachment: Attachment = decoded.get(socket) ?? socket.deserializeAttachment();
  decoded.set(socket, attachment);
  return attachment;
}

function attach(socket: WebSocket, attachment: Attachment): void {
  socket.serializeAttachment(attachment);
  decoded.set(socket, attachment);
}

function frameOf(commits: readonly Commit[], more: boolean): string {
  return JSON.stringify({ commits, more });
}

const isOpen = (socket: WebSocket): boolean => socket.readyState === WebSocket.OPEN;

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
      if (!viewer && Date.now() - openedAt > GREETING_MS) socket.close(4408, "No key was sent");
    }
    if (this.open().length >= MAX_SOCKETS) {
      throw new Problem(429, "too-many-sockets", `A lab can have ${MAX_SOCKETS} pages open. Close some.`);
    }
    const { 0: client, 1: server } = new WebSocketPair();
    this.ctx.acceptWebSocket(server);
    attach(server, { lab, openedAt: Date.now() });
    return new Response(null, { status: 101, webSocket: client });
  }

  async greet(keeper: Keeper, socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    try {
      const { key, after } = validated(greetingSchema, readJson(typeof message === "string" ? message : ""));
      // In its turn, so that no commit falls between the backlog and the live stream.
      await keeper.visit(key, READERS, (visit) => this.sendBacklog(socket, visit, after ?? undefined));
    } catch (fault) {
      if (!isOpen(socket)) return;
      const { status, code } = problemFrom(fault);
      socket.close(4000 + status, code);
    }
  }

  private async sendBacklog(
    socket: WebSocket,
    { ledger, caller }: Visit<(typeof READERS)[number]>,
    after?: string,
  ): Promise<void> {
    if (attachmentOf(socket).viewer) return;
    const viewer = audienceOf(caller.role);
    const { db } = ledger.around;
    let row = await rowOfCursor(db, ledger.lab.id, viewer, after);
    if (row === undefined) throw unknownCursor();
    for (let pages = 0; pages < PAGES_PER_BACKLOG; pages++) {
      const { rows, more } = await readPage(db, ledger.lab.id, viewer, row);
      row = rows.at(-1)?.row ?? row;
      do {
        const commits = project(rows.splice(0, COMMITS_PER_FRAME), viewer);
        socket.send(frameOf(commits, more || rows.length > 0));
      } while (rows.length > 0);
      if (more) continue;
      attach(socket, { ...attachmentOf(socket), viewer, keyHash: caller.hash });
      return;
    }
    socket.close(TRY_AGAIN, "resume");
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

  shutOut(keyHashes: readonly string[]): void {
    for (const socket of this.open()) {
      if (keyHashes.includes(attachmentOf(socket).keyHash ?? "")) socket.close(4401, "unknown-key");
    }
  }

  closeAll(): void {
    for (const socket of this.open()) socket.close(4401, "unknown-key");
  }
}
