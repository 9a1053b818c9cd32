import { abortAllDurableObjects } from "cloudflare:test";
import { describe, expect, test } from "vitest";
import { eventOf } from "../../core/engine/step.ts";
import { labEdited } from "../../core/features/lab/lab.ts";
import { WEEK, YEAR } from "../../core/text/time.ts";
import { appendElsewhere, countQueries, rowsOf } from "./support/backstage.ts";
import { type Answer, eventsOf, expectProblem, idsOf, makeLab } from "./support/client.ts";
import { addCharacter, advance, experiment, ROLL } from "./support/commands.ts";

type Sender = () => Promise<Answer>;

async function inTurn(senders: Sender[]): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const send of senders) answers.push(await send());
  return answers;
}

const atOnce = (senders: Sender[]): Promise<Answer[]> => Promise.all(senders.map((send) => send()));

describe("commands take turns", () => {
  test("50 simultaneous starts in a 3-slot lab give exactly 3 activities", async () => {
    const { referee } = await makeLab({ lab: { squares: 30 } });
    const characters = await Promise.all(Array.from({ length: 50 }, () => addCharacter(referee)));
    const answers = await Promise.all(characters.map((character) => referee.attempt(experiment(character))));
    const started = answers.filter(({ status }) => status === 200).map(({ body }) => body.created);
    expect(started).toHaveLength(3);
    for (const answer of answers.filter(({ status }) => status !== 200)) expectProblem(answer, 409, "no-free-slot");
    expect(Object.keys((await referee.read("/state")).open.activities).sort()).toEqual(started.sort());
    expect(eventsOf(await referee.log(), "activity.started")).toHaveLength(3);
  });

  test("a command that loses its row to another instance takes the next, and open pages hear of both", async () => {
    const lab = await makeLab();
    const listener = await lab.spectator.listen();
    const theirs = await appendElsewhere(lab, [eventOf(labEdited, { changes: { squares: 40 } })]);
    const [ours] = (await lab.referee.send(ROLL)).commits;
    expect((await lab.referee.log()).slice(1)).toEqual([theirs, ours]);
    expect((await listener.through(ours)).slice(1)).toEqual([theirs, ours]);
  });

  test("a command that loses its row is judged again on what the winner wrote", async () => {
    const lab = await makeLab();
    const character = await addCharacter(lab.referee);
    await appendElsewhere(lab, [eventOf(labEdited, { changes: { valueCp: 0 } })]);
    expectProblem(await lab.referee.attempt(experiment(character)), 409, "lab-unusable");
  });

  test("a warm command makes one D1 call, even if it moves the wake time", async () => {
    const { referee } = await makeLab();
    const character = await addCharacter(referee);
    for (const command of [ROLL, { type: "clock.run", rate: 1 }, experiment(character)]) {
      expect((await countQueries(() => referee.send(command))).queries).toBe(1);
    }
  });
});

describe("an idempotency key", () => {
  test.each([
    ["in turn", inTurn],
    ["at once", atOnce],
  ])("sent 10 times %s gives one commit", async (_how, sendAll) => {
    const lab = await makeLab();
    const listener = await lab.spectator.listen();
    const answers = await sendAll(Array(10).fill(() => lab.referee.attempt(ROLL, "once")));
    for (const { status, body } of answers) expect([status, body]).toEqual([200, answers[0]!.body]);
    const [last] = (await lab.referee.send(ROLL)).commits;
    expect((await lab.referee.log()).slice(1)).toEqual([...answers[0]!.body.commits, last]);
    expect((await listener.through(last)).slice(1)).toEqual([...answers[0]!.body.commits, last]);
  });

  test("gives the first answer where the rules would now refuse, even from a cold object", async () => {
    const { referee } = await makeLab();
    const command = experiment(await addCharacter(referee));
    const first = await referee.attempt(command, "once");
    expectProblem(await referee.attempt(command), 409, "character-busy");
    await abortAllDurableObjects();
    expect(await referee.attempt(command, "once")).toMatchObject({ status: 200, body: first.body });
  });

  test("leaves the state as one sending left it", async () => {
    const { referee } = await makeLab();
    await inTurn(Array(3).fill(() => referee.attempt(advance(WEEK), "once")));
    expect((await referee.read("/state")).open.clock.gameTime).toBe(WEEK);
  });

  test("is a 409 with another body", async () => {
    const lab = await makeLab();
    await lab.referee.attempt(ROLL, "once");
    const before = await rowsOf(lab);
    expectProblem(await lab.referee.attempt({ ...ROLL, notation: "1d4" }, "once"), 409, "idempotency-key-reused");
    expect(await rowsOf(lab)).toEqual(before);
  });

  test("takes the same fields in another order for the same body", async () => {
    const { referee } = await makeLab();
    const first = await referee.attempt({ type: "dice.roll", notation: "1d4" }, "once");
    const again = await referee.attempt({ notation: "1d4", type: "dice.roll" }, "once");
    expect([again.status, again.body]).toEqual([200, first.body]);
  });

  test("belongs to its seat", async () => {
    const lab = await makeLab();
    const player = await lab.join();
    await lab.referee.attempt(ROLL, "once");
    await player.attempt(ROLL, "once");
    expect(eventsOf(await player.log(), "roll")).toHaveLength(2);
  });

  test("is not spent by a refusal", async () => {
    const { referee } = await makeLab();
    expectProblem(await referee.attempt(experiment("nobody"), "once"), 409, "unknown-character");
    expect((await referee.attempt(ROLL, "once")).status).toBe(200);
  });

  test("is optional, and without one each sending is a new command", async () => {
    const { referee } = await makeLab();
    await inTurn(Array(2).fill(() => referee.attempt(ROLL)));
    expect(new Set(idsOf(await referee.log())).size).toBe(3);
  });
});

describe("real dice", () => {
  async function awaitingARoll(dice = "table") {
    const lab = await makeLab({ settings: { dice, longestUnit: "day" } });
    const player = await lab.join();
    await player.send(experiment(await addCharacter(player)));
    const { commits } = await lab.referee.send(advance(YEAR));
    const [asked] = eventsOf(commits, "roll.requested");
    return { lab, player, commits, asked: asked!, enter: { type: "roll.enter", request: asked!.request } };
  }

  test("work stops at its first open roll, and game time holds there", async () => {
    const { player, commits, asked } = await awaitingARoll();
    expect(asked).toMatchObject({ audience: "table", notation: "1d20", purpose: expect.stringContaining("Alchemy") });
    expect(eventsOf(commits, "activity.finished")).toEqual([]);
    expect((await player.send(ROLL)).commits[0].gameTime).toBe(commits.at(-1)!.gameTime);
  });

  test("the faces that are entered decide the work, once, and then time goes on", async () => {
    const { player, enter } = await awaitingARoll();
    await abortAllDurableObjects();
    let { commits } = await player.send({ ...enter, faces: [20] });
    expect(eventsOf(commits, "roll")).toMatchObject([{ faces: [20], total: 20, source: "table" }]);
    for (let [next] = eventsOf(commits, "roll.requested"); next; [next] = eventsOf(commits, "roll.requested")) {
      ({ commits } = await player.send({ ...enter, request: next.request }));
    }
    expect(eventsOf(await player.log(), "activity.finished")).toMatchObject([{ outcome: "failure" }]);
    expect((await player.send(ROLL)).commits[0].gameTime).toBe(YEAR);
  });

  test("with no faces, the server rolls", async () => {
    const { lab, enter } = await awaitingARoll();
    const { commits } = await lab.referee.send(enter);
    expect(eventsOf(commits, "roll")).toMatchObject([{ request: enter.request, source: "server" }]);
  });

  test("a request takes one answer, from its own seat, with faces that the dice have", async () => {
    const { lab, player, enter } = await awaitingARoll();
    expectProblem(await (await lab.join("Basil")).attempt(enter), 403, "not-your-character");
    expectProblem(await player.attempt({ ...enter, faces: [21] }), 400, "malformed");
    const answers = await atOnce(Array(2).fill(() => player.attempt({ ...enter, faces: [20] })));
    expect(answers.map(({ body }) => body.code).sort()).toEqual(["unknown-request", undefined]);
  });

  test("a secret roll is asked of the referee alone", async () => {
    const { lab, player, asked, enter } = await awaitingARoll("table-all");
    expect(asked.audience).toBe("referee");
    expect(eventsOf(await player.log(), "roll.requested")).toEqual([]);
    expectProblem(await player.attempt(enter), 409, "unknown-request");
    expect(eventsOf((await lab.referee.send(enter)).commits, "roll")).toMatchObject([{ audience: "referee" }]);
  });
});
