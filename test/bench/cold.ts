import { LIMITS } from "../../core/forms/limits.ts";
import { RULEBOOKS } from "../../core/rulebooks/index.ts";
import { type Hosted, host, labOn, post } from "./support/hosts.ts";
import { median, milliseconds, report } from "./support/report.ts";
import { NOTE, sizedLab } from "./support/sized-labs.ts";

/** Whole cycles of the snapshot, so that cold starts meet every length of tail. */
const TURNS = 60;
const ROLL = { type: "dice.roll", notation: "3d6" };

// Played first, for that holds the thread so long that an open connection would lapse.
const FILES = RULEBOOKS.map((book) => ({ book, usualLab: sizedLab(book, "usual"), fullLab: sizedLab(book, "limits") }));
const server = await host("lab", { worker: "probe" });

const addressOf = ({ id }: Hosted): string => `${server.url}/api/v1/labs/${id}/recipes`;
const headersOf = ({ key }: Hosted) => ({ Authorization: `Bearer ${key}` });
const bookOf = async (lab: Hosted): Promise<string> =>
  (await fetch(addressOf(lab), { headers: headersOf(lab) })).text();

/** Gives every page the longest note, which brings the book near its limit in bytes. */
async function fillBook(lab: Hosted): Promise<void> {
  await post(addressOf(lab), (await bookOf(lab)).replaceAll(NOTE, NOTE.padEnd(LIMITS.noteLength, "x")), headersOf(lab));
}

async function compare(
  labs: readonly Hosted[],
  visit: (lab: Hosted) => Promise<unknown> = (lab) => lab.send(ROLL),
): Promise<{ figure: string; ratio: number }> {
  const samples: [number[], number[]] = [[], []];
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [place, lab] of labs.entries()) {
      await lab.evict();
      samples[place]!.push(await milliseconds(() => visit(lab)));
    }
  }
  const [usual, full] = samples.map(median) as [number, number];
  return {
    figure: `${full.toFixed(1)} ms against ${usual.toFixed(1)}, ${(full / usual).toFixed(2)}×`,
    ratio: full / usual,
  };
}

console.log(`A cold roll at the limits, against a usual lab (medians of ${TURNS})`);
for (const { book, usualLab, fullLab } of FILES) {
  const labs = [await labOn(server, usualLab), await labOn(server, fullLab)] as const;
  const { figure, ratio } = await compare(labs);
  report(`${book.id}: ${figure}`, "6×", ratio <= 6);
  if (!book.recipes) continue;
  await fillBook(labs[1]);
  const longest = await compare(labs);
  report(`${book.id}, with the longest note on every page: ${longest.figure}`, "6×", longest.ratio <= 6);
  console.log(`    a cold request for the whole book: ${(await compare(labs, bookOf)).figure}`);
}
process.exit();
