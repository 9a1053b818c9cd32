import { once } from "node:events";
import WebSocket from "ws";
import { campaign } from "./support/campaign.ts";
import { type Hosted, host, hosted, labOn, post } from "./support/hosts.ts";
import { median, milliseconds, report } from "./support/report.ts";

const WARM_UP = 8;
const ROUNDS = 25;
/** Whole cycles of the snapshot, so that cold starts meet every length of tail. */
const TURNS = 40;
const SOCKETS = 50;
const ROLL = { type: "dice.roll", notation: "3d6" };

const [shortLog, longLog] = [100, 100_000].map((commits) => [...campaign(commits)].join(""));
const [server, bareServer] = [await host("lab", { worker: "probe" }), await host("bare", { worker: "bare" })];
await post(`${bareServer.url}/api/prepare`);
const bare = hosted(bareServer.url, "bare", "");
const long = await labOn(server, longLog!);

async function labAtWork(): Promise<Hosted> {
  const lab = await labOn(server, shortLog!);
  const { created: character } = await lab.send({ type: "character.add", name: "The Apprentice", sheet: { skill: 3 } });
  await lab.send({ type: "lab.edit", valueCp: 10_000_000 });
  await lab.send({ type: "opera.experiment", character, substance: "salt", units: 1 });
  return lab;
}

/** Gives a way to wait until every socket has its next frame, and one to close them. */
async function listenTo({ id, key }: Hosted) {
  let [heard, allHeard] = [0, () => {}];
  const next = () => new Promise<void>((resolve) => (allHeard = resolve));
  const backlogs = next();
  const sockets = Array.from({ length: SOCKETS }, () => {
    const socket = new WebSocket(`${server.url.replace("http", "ws")}/api/v1/labs/${id}/live`);
    socket.on("open", () => socket.send(JSON.stringify({ key })));
    return socket.on("message", () => ++heard % SOCKETS === 0 && allHeard());
  });
  await backlogs;
  const close = (socket: WebSocket) => {
    socket.close(1000);
    return once(socket, "close");
  };
  return { next, close: () => Promise.all(sockets.map(close)) };
}

const samples: Record<string, number[]> = {};

// The measures take turns, so that whatever else the machine does falls on all alike. The short labs are new each round.
for (let round = -WARM_UP; round < ROUNDS; round++) {
  async function time(name: string, work: (turn: number) => Promise<unknown>, before?: () => Promise<unknown>) {
    for (let turn = 0; turn < TURNS; turn++) {
      await before?.();
      const taken = await milliseconds(() => work(turn));
      if (round >= 0) samples[name] = [...(samples[name] ?? []), taken];
    }
  }
  const [short, working, watched] = [await labOn(server, shortLog!), await labAtWork(), await labOn(server, shortLog!)];
  // Whichever goes first pays for the imports, so each does in turn.
  const labs = Object.entries({ bare, short, long });
  labs.push(...labs.splice(0, (round + WARM_UP) % labs.length));
  for (const [name, lab] of labs) {
    await time(name, () => lab.send(ROLL));
    await time(`${name} cold`, () => lab.send(ROLL), lab.evict);
  }

  // A faster clock brings the work's end nearer, so the alarm has to move every time.
  await time("alarm", (turn) => working.send({ type: "clock.run", rate: 1 + turn }));
  await working.send({ type: "clock.pause" });

  const sockets = await listenTo(watched);
  await time("sockets", () => Promise.all([sockets.next(), watched.send(ROLL)]));
  await sockets.close();
}

function compare(what: string, name: string, against: string, most: number): void {
  const [taken, base] = [median(samples[name]!), median(samples[against]!)];
  const figure = `${what}: ${taken.toFixed(2)} ms against ${base.toFixed(2)}, ${(taken / base).toFixed(2)}×`;
  report(figure, `${most}×`, taken / base <= most);
}

console.log(`A command's round trip against a bare insert (medians of ${ROUNDS * TURNS})`);
compare("a roll", "short", "bare", 1.5);
compare("moving the alarm", "alarm", "bare", 1.8);
compare("cold", "short cold", "bare", 3);
console.log(`  the bare insert, cold: ${median(samples["bare cold"]!).toFixed(2)} ms`);
console.log("At 100,000 commits against 100");
compare("warm", "long", "short", 1.2);
compare("cold", "long cold", "short cold", 1.2);
console.log(`Until the last of ${SOCKETS} sockets has a commit, against a round trip with none`);
compare("a roll", "sockets", "short", 3);
process.exit();
