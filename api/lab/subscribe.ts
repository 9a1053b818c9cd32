import * as v from "valibot";
import { audienceOf, project } from "../../core/state/commit.ts";
import { readJson, validated } from "../shared/input.ts";
import { READERS } from "../shared/keys.ts";
import { problemFrom, unknownCursor } from "../shared/problem.ts";
import { readPage, rowOfCursor } from "../store/commits.ts";
import type { LabQueue } from "./queue.ts";
import { attach, attachmentOf, frameOf, isOpen } from "./sockets.ts";
import type { Visit } from "./visit.ts";

const COMMITS_PER_FRAME = 500;
/** Under D1's 50 queries an invocation. A longer backlog ends in a close, and the client resumes from its cursor. */
const PAGES_PER_BACKLOG = 25;
const TRY_AGAIN = 1013;

export const subscriptionSchema = v.object({
  key: v.string("must be text"),
  after: v.nullish(v.string("must be a commit id")),
  notices: v.optional(v.boolean("must be true or false")),
});

/** Answers a socket's first frame, which holds its key and its cursor. */
export async function subscribe(queue: LabQueue, socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
  try {
    const subscription = validated(subscriptionSchema, readJson(typeof message === "string" ? message : ""));
    // In its turn, so that no commit falls between the backlog and the live stream.
    await queue.visit(subscription.key, READERS, (visit) => sendBacklog(socket, visit, subscription));
  } catch (fault) {
    if (!isOpen(socket)) return;
    const { status, code } = problemFrom(fault);
    socket.close(4000 + status, code);
  }
}

async function sendBacklog(
  socket: WebSocket,
  { ledger, caller }: Visit<(typeof READERS)[number]>,
  { after, notices }: v.InferOutput<typeof subscriptionSchema>,
): Promise<void> {
  if (attachmentOf(socket).viewer) return;
  const viewer = audienceOf(caller.role);
  const { db } = ledger.deps;
  let row = await rowOfCursor(db, ledger.lab.id, viewer, after ?? undefined);
  if (row === undefined) throw unknownCursor();
  for (let pages = 0; pages < PAGES_PER_BACKLOG; pages++) {
    const { rows, more } = await readPage(db, ledger.lab.id, viewer, row);
    row = rows.at(-1)?.row ?? row;
    do {
      const commits = project(rows.splice(0, COMMITS_PER_FRAME), viewer);
      socket.send(frameOf(commits, more || rows.length > 0));
    } while (rows.length > 0);
    if (more) continue;
    attach(socket, { ...attachmentOf(socket), viewer, keyHash: caller.hash, notices });
    return;
  }
  socket.close(TRY_AGAIN, "resume");
}
