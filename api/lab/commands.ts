import { check } from "../../core/engine/check.ts";
import { commandId, digestOf } from "../../core/engine/ids.ts";
import { commitOf, type Play, playCommand } from "../../core/engine/play.ts";
import { parseCommand } from "../../core/engine/registry.ts";
import { rewind } from "../../core/engine/rewind.ts";
import { revealSeed } from "../../core/features/seeds/seeds.ts";
import { afterCommandFault } from "../../core/features/set-aside/recovery.ts";
import { audienceOf, type Commit, project } from "../../core/state/commit.ts";
import type { Command } from "../../core/state/state.ts";
import { newId } from "../shared/keys.ts";
import { logFault } from "../shared/log.ts";
import { Problem, unknownKey } from "../shared/problem.ts";
import { findCommit } from "../store/commits.ts";
import type { Ledger } from "./ledger.ts";
import { assertCaughtUp } from "./ledger.ts";
import type { LabQueue } from "./queue.ts";
import { reseed } from "./reseeding.ts";
import { settle } from "./settle.ts";
import { rewindTo } from "./undo.ts";
import type { Visit } from "./visit.ts";

export interface CommandAnswer {
  commits: Commit[];
  created?: string;
}

interface CommandRequest {
  id: string;
  role: "referee" | "player";
  seat: string;
  command: Command;
  digest: string;
}

export function readCommand(ledger: Ledger, body: unknown): Command {
  const parsed = parseCommand(ledger.book, body);
  if (parsed.refusal) throw Problem.of(parsed.refusal);
  return parsed.value;
}

function stage(ledger: Ledger, { id, seat, command, digest }: CommandRequest): Play {
  const context = ledger.context();
  try {
    const play = playCommand(context, id, seat, command);
    if (play.commit.events.length > 0) ledger.stage(play.commit, { digest, created: play.created });
    return play;
  } catch (fault) {
    const instead = afterCommandFault(context, command);
    if (!instead) throw fault;
    logFault(fault);
    if (instead.refusal) throw Problem.of(instead.refusal);
    return { commit: ledger.stage(commitOf(context, id, seat, instead.value), { digest }) };
  }
}

/** A rewind needs the log and a revelation the seeds, neither of which a step is given. */
async function store(ledger: Ledger, request: CommandRequest): Promise<Play> {
  const { id, seat, command, digest } = request;
  if (rewind.is(command)) return { commit: await rewindTo(ledger, command.to, id, seat, { digest }) };
  if (revealSeed.is(command)) return { commit: await reseed(ledger, command, id, seat, { digest }) };
  const play = stage(ledger, request);
  await ledger.write();
  return play;
}

async function execute(queue: LabQueue, ledger: Ledger, request: CommandRequest): Promise<CommandAnswer> {
  // The referee can always undo an advance that went too far.
  if (!rewind.is(request.command)) assertCaughtUp(ledger);
  const refusal = check(ledger.book, ledger.state, request, request.command);
  if (refusal) throw Problem.of(refusal);
  const { commit, created } = await store(ledger, request);
  // Nothing was stored, as nothing changed. That may be because this is a retry, and the first try changed it.
  if (commit.events.length === 0) return (await earlierAnswer(ledger, request)) ?? { commits: [] };
  // The command is stored, and its alarm set: a fault in what follows is the alarm's to make good.
  if (rewind.is(request.command)) await queue.recordWakeTime().catch(logFault);
  const setOff = await queue.catchUp().catch(logFault);
  return { commits: [commit, ...(setOff ?? [])], created };
}

async function earlierAnswer(ledger: Ledger, { id, digest }: CommandRequest): Promise<CommandAnswer | undefined> {
  const stored = await findCommit(ledger.deps.db, ledger.lab.id, id);
  if (!stored) return undefined;
  if (ledger.isVoid(stored))
    throw new Problem(
      409,
      "rewound",
      "That command was carried out, and the referee has since undone it. Send it with a new key.",
    );
  if (stored.digest === digest) return { commits: [stored], created: stored.created ?? undefined };
  throw new Problem(
    409,
    "idempotency-key-reused",
    "That Idempotency-Key was used for another command. Send a new key.",
  );
}

async function attempt(
  queue: LabQueue,
  ledger: Ledger,
  request: CommandRequest,
  triesLeft: number,
): Promise<CommandAnswer> {
  const { head } = ledger;
  try {
    return await execute(queue, ledger, request);
  } catch (fault) {
    // A refusal or a failed write may be a retry of a command that is stored, so look before saying no.
    const current = await queue.ledger();
    if (!current) throw unknownKey();
    const earlier = await earlierAnswer(current, request);
    if (earlier) return earlier;
    // The log has grown without us: another instance took the row. Judge the command again on what it wrote.
    if (current.head === head || triesLeft === 0) throw fault;
    await settle(current);
    return attempt(queue, current, request, triesLeft - 1);
  }
}

export async function runCommand(
  queue: LabQueue,
  { ledger, caller: { role, seat } }: Visit<"referee" | "player">,
  body: unknown,
  idempotencyKey: string | undefined,
): Promise<CommandAnswer> {
  if (seat === null) throw unknownKey();
  const command = readCommand(ledger, body);
  const request = { id: commandId(seat, idempotencyKey ?? newId()), role, seat, command, digest: digestOf(command) };
  const { commits, created } = await attempt(queue, ledger, request, 2);
  return { commits: project(commits, audienceOf(role)), created };
}
