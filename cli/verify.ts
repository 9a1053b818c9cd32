import { open } from "node:fs/promises";
import { BadExport, ExportReader } from "../core/stored/export-reader.ts";
import { Verifier, WHY_LOST } from "../core/stored/verify.ts";
import { counted, formatNumber } from "../core/text/words.ts";
import { Failure, messageOf } from "./failure.ts";

const FAILURES_SHOWN = 20;

async function read(path: string, reader: ExportReader, verifier: Verifier): Promise<string> {
  for await (const line of (await open(path)).readLines()) {
    const commit = reader.take(line);
    if (commit) verifier.take(commit);
  }
  return reader.finish().header.name;
}

/** Checks an export's dice with no server and no network. */
export async function verify(path: string): Promise<void> {
  const [reader, verifier] = [new ExportReader(), new Verifier()];
  const mistakes: string[] = [];
  const name = await read(path, reader, verifier).catch((fault) => {
    mistakes.push(fault instanceof BadExport ? fault.message : `Can't read ${path}: ${messageOf(fault)}`);
  });
  // A changed face breaks the checksum too, and it is the face that people want to hear of.
  mistakes.unshift(
    ...verifier.failures.slice(0, FAILURES_SHOWN).map(({ commit, reason }) => `Commit ${commit}: ${reason}`),
  );
  // Names in the file are people's text, and a terminal obeys control characters.
  const plain = (text: string): string => text.replace(/\p{Cc}/gu, " ");
  if (name === undefined || mistakes.length > 0) throw new Failure(mistakes.map(plain).join("\n"));
  const count = (standing: Parameters<Verifier["count"]>[0]): string => formatNumber(verifier.count(standing));
  console.log(`${plain(name)}: ${counted(reader.commits, "commit")}, and the checksum holds.`);
  console.log(
    `Rolls: ${count("verified")} verified, ${count("typed")} typed in, ${count("overridden")} overridden, ${count("sealed")} under a seed that isn't revealed.`,
  );
  const lost = verifier.count("lost");
  if (lost > 0) console.log(`And ${counted(lost, "roll")} from before a restore. ${WHY_LOST}`);
}
