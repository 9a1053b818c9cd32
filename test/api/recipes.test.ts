import { exports } from "cloudflare:workers";
import { expect, test } from "vitest";
import { API, type Caller, eventsOf, expectProblem, makeLab } from "./support/client.ts";

const HEADER = "Name,Level,Time,Hidden";
const fileOf = (...rows: string[]) => [HEADER, ...rows].join("\n");
const rows = (length: number) => Array.from({ length }, (_, n) => `Brew ${n},novice,2 wks,no`);
const makeForge = () => makeLab({ rulebook: "forge", starterBook: false });
const upload = (caller: Caller, body: string) => caller.request("POST", "/recipes", { body });

const raw = ({ lab, key }: Caller, init: RequestInit = {}) =>
  exports.default.fetch(`${API}/labs/${lab}/recipes`, { ...init, headers: { Authorization: `Bearer ${key}` } });

async function download(caller: Caller): Promise<string> {
  const response = await raw(caller);
  expect([response.status, response.headers.get("Content-Type")]).toEqual([200, "text/csv; charset=utf-8"]);
  return response.text();
}

const namesFor = async (caller: Caller) =>
  Object.values<any>((await caller.read("/state")).open.recipes).map(({ name }) => name);

test("imports all rows or none", async () => {
  const { referee } = await makeForge();
  const refused = await upload(referee, fileOf("Élixir,novice,2 wks,", "Oil,novice,3,"));
  expectProblem(refused, 400, "malformed");
  expect(refused.body.detail).toContain("Row 3, Time: “3” needs a unit");
  expect(await namesFor(referee)).toEqual([]);
  await upload(referee, fileOf("Élixir,novice,2 wks,", "Oil,novice,3 h,"));
  expect(await namesFor(referee)).toEqual(["Élixir", "Oil"]);
});

test("refuses more than 5 MB or 2,500 rows", async () => {
  const { referee } = await makeForge();
  expectProblem(await upload(referee, fileOf(...rows(1)).padEnd(5 * 1024 * 1024 + 1)), 413, "too-large");
  expectProblem(await upload(referee, fileOf(...rows(2501))), 413, "too-large");
  expect(await namesFor(referee)).toEqual([]);
});

test("imports a full book, and its export changes nothing", { timeout: 60_000 }, async () => {
  const { referee } = await makeForge();
  const counts = async (file: string) => eventsOf((await upload(referee, file)).body.commits, "recipe.imported");
  const withNotes = (note: string) => [`${HEADER},Note`, ...rows(2500).map((row) => `${row},${note}`)].join("\n");
  expectProblem(await upload(referee, withNotes("é".repeat(800))), 409, "book-full");
  expect(await counts(withNotes("é".repeat(720)))).toMatchObject([{ read: 2500, changed: 2500 }]);
  expect(await counts(await download(referee))).toMatchObject([{ read: 2500, changed: 0 }]);
});

test("only the referee imports", async () => {
  const lab = await makeForge();
  for (const caller of [await lab.join(), lab.spectator, lab.invite])
    expectProblem(await upload(caller, fileOf(...rows(1))), 403, "wrong-key");
  expect(await namesFor(lab.referee)).toEqual([]);
});

test("a rulebook with no book has no file", async () => {
  const { referee } = await makeLab();
  expectProblem(await referee.request("GET", "/recipes"), 409, "no-recipe-book");
  expectProblem(await upload(referee, HEADER), 409, "no-recipe-book");
});

test("refuses bytes that aren't UTF-8, and says how to save them", async () => {
  const { referee } = await makeForge();
  const body = Uint8Array.from(fileOf("Élixir,novice,2 wks,"), (letter) => letter.charCodeAt(0));
  const response = await raw(referee, { method: "POST", body });
  expect(await response.json()).toMatchObject({ status: 400, detail: expect.stringContaining("CSV UTF-8") });
});

test("a hidden page is in nothing that the table reads", async () => {
  const lab = await makeForge();
  const player = await lab.join();
  await upload(lab.referee, fileOf("Venom,master,1 day,yes", "Oil,novice,1 day,no"));
  expect(await download(lab.referee)).toContain("Venom");
  for (const caller of [player, lab.spectator])
    for (const seen of [await download(caller), await caller.log(), await caller.read("/state")]) {
      expect(JSON.stringify(seen)).toContain("Oil");
      expect(JSON.stringify(seen)).not.toContain("Venom");
    }
});

test("the table can't tell that an import had hidden pages", async () => {
  async function seenAfter(...files: string[]) {
    const { referee, spectator } = await makeForge();
    for (const file of files) expect((await upload(referee, file)).status).toBe(200);
    // Digests and times differ between any two labs. A count or an index would be left showing.
    return JSON.stringify((await spectator.log()).slice(1)).replace(/[0-9a-f]{20}|"at":"[^"]+"/g, "");
  }
  const [oil, ink] = ["Oil,novice,1 day,no", "Ink,novice,1 day,no"];
  const plain = await seenAfter(fileOf(oil, ink));
  expect(plain).toContain("Ink");
  const mixed = fileOf("Venom,master,1 day,yes", oil, "Bane,master,1 day,yes", ink);
  expect(await seenAfter(mixed, fileOf("Venom,master,2 days,", oil))).toBe(plain);
});
