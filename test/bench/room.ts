import { setTimeout as sleep } from "node:timers/promises";
import { opera } from "../../core/rulebooks/opera/index.ts";
import { launchBrowser } from "../support/browser.ts";
import { host, labOn } from "./support/hosts.ts";
import { median, report } from "./support/report.ts";
import { sizedLab } from "./support/sized-labs.ts";

const SECONDS = 2;
const TURNS = 5;

const [server, browser] = [await host("lab"), await launchBrowser()];
const { id, key } = await labOn(server, sizedLab(opera, "usual"));
// A phone has three pixels to one. An emulated one is painted with fewer, so the room is made that large instead.
const page = await browser.newPage({ viewport: { width: 1280, height: 1200 } });
await page.goto(`${server.url}/lab/${id}#key=${key}`);
await page.locator(".room .flickering").waitFor();
await page
  .locator(".room")
  .evaluate((room) => Object.assign(room.style, { position: "fixed", left: 0, top: 0, width: "1170px" }));
await sleep(4000);
const [tab, system] = [await page.context().newCDPSession(page), await browser.newBrowserCDPSession()];
await tab.send("Performance.enable");

async function spentBy(clock: () => Promise<number>, work?: () => Promise<unknown>): Promise<number> {
  const before = await clock();
  await work?.();
  await sleep(SECONDS * 1000);
  return 1000 * ((await clock()) - before);
}

const everyProcess = async () =>
  (await system.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
const mainThread = async () =>
  (await tab.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")!.value;

console.log(`The room 1,170 pixels wide, with no graphics card (medians of ${TURNS})`);
await tab.send("Emulation.setCPUThrottlingRate", { rate: 4 });
const shares: number[] = [];
for (let turn = 0; turn < TURNS; turn++) shares.push((await spentBy(mainThread)) / SECONDS / 10);
report(
  `the page's main thread while fires burn, at 4× throttle: ${median(shares).toFixed(1)}% busy`,
  "5%",
  median(shares) <= 5,
);
await tab.send("Emulation.setCPUThrottlingRate", { rate: 1 });

await page.emulateMedia({ reducedMotion: "reduce" });
for (const filter of ["url(#by-hand)", "none"]) {
  await page.locator(".room > svg > g[filter]").evaluate((house, value) => house.setAttribute("filter", value), filter);
  await sleep(SECONDS * 1000);
  const nightfall = () => page.locator(".room").evaluate((room) => room.classList.toggle("night"));
  const taken: number[] = [];
  for (let turn = 0; turn < TURNS; turn++) taken.push(await spentBy(everyProcess, nightfall));
  console.log(`  painting the house again, with the filter ${filter}: ${median(taken).toFixed(0)} ms of CPU in all`);
}
await browser.close();
process.exit();
