import { runDurableObjectAlarm } from "cloudflare:test";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { purseChanged } from "../../core/features/purses/purses.ts";
import { forge } from "../../core/rulebooks/forge/index.ts";
import { DAY, HOUR } from "../../core/text/time.ts";
import { holdWallClock, objectOf } from "./support/backstage.ts";
import { type Caller, eventsOf, expectProblem, type Lab, makeLab } from "./support/client.ts";
import { advance, ROLL } from "./support/commands.ts";
import { watchLog } from "./support/faults.ts";
import { exportOf, importedLab } from "./support/files.ts";

type OnDue = typeof forge.onDue;

let lab: Lab;
let referee: Caller;
let player: Caller;
let broken: string;
let sound: string;

beforeEach(async () => {
  watchLog();
  lab = await makeLab({ rulebook: "forge" });
  [referee, player] = [lab.referee, await lab.join()];
  async function brew(name: string, seconds: number): Promise<string> {
    const sheet = { slots: 7, intellect: 7, insight: 7 };
    const { created: character } = await player.send({ type: "character.add", name, sheet });
    const page = { type: "recipe.add", name: `${name}'s tea`, level: "apprentice", seconds, knownBy: [character] };
    return (await player.send({ type: "forge.brew", character, recipe: (await referee.send(page)).created })).created;
  }
  [broken, sound] = [await brew("Ann", HOUR), await brew("Ben", 2 * HOUR)];
});

const throwing: OnDue = () => {
  throw new Error("A fault in a rule");
};

/** Gives the function that mends it, as an update would. */
function breakRule(fault = throwing): () => void {
  const { onDue } = forge;
  const spy = vi
    .spyOn(forge, "onDue")
    .mockImplementation((step, work) => (work.id === broken ? fault : onDue)(step, work));
  onTestFinished(() => spy.mockRestore());
  return () => spy.mockRestore();
}

async function setAside(): Promise<string> {
  const { commits } = await referee.send(advance(DAY));
  return eventsOf(commits, "timer.setAside")[0]!.timer;
}

const endings = async () => eventsOf(await player.log(), "activity.finished").map(({ activity }) => activity);

describe("a timer is set aside, and the lab goes on,", () => {
  test.each<[string, OnDue]>([
    ["when its step throws", throwing],
    ["when its step leaves it due", (step) => void step.roll("Idly", "1d6")],
    [
      "when its step makes an event that couldn't be read back",
      (step, work) => {
        step.emit(purseChanged, {
          character: work.character,
          changeCp: Number.NaN,
          purseCp: 0,
          kind: "cost",
          reason: "",
        });
        forge.onInterrupt(step, work);
      },
    ],
  ])("%s", async (_name, fault) => {
    breakRule(fault);
    await setAside();
    expect(await endings()).toEqual([sound]);
    await player.send(ROLL);
    expect(await exportOf(player, "md")).toContain("has set it aside for the referee: Brewing Ann's tea (Ann).");
    expectProblem(await referee.attempt({ type: "clock.next" }), 409, "nothing-due");
  });

  test("when the alarm fires it", async () => {
    const pass = holdWallClock();
    breakRule();
    await referee.send({ type: "clock.run", rate: 1 });
    pass(3 * HOUR * 1000);
    await runDurableObjectAlarm(objectOf(lab));
    expect(await endings()).toEqual([sound]);
  });

  test("when its step throws only after a real die, which was holding the clock", async () => {
    await referee.send({ type: "settings.edit", dice: "table" });
    breakRule((step, work) => {
      step.roll("First", "1d6");
      throwing(step, work);
    });
    const [{ request }] = eventsOf((await referee.send(advance(DAY))).commits, "roll.requested") as any;
    const { commits } = await player.send({ type: "roll.enter", request, faces: [3] });
    expect(eventsOf(commits, "timer.setAside")).toHaveLength(1);
    expect(eventsOf(commits, "roll.requested")).toMatchObject([{ notation: "1d100" }]);
  });
});

describe("work that is set aside", () => {
  test("can be tried again by the referee alone, and finishes once the fault is mended", async () => {
    const mend = breakRule();
    const retry = { type: "timer.retry", timer: await setAside() };
    expectProblem(await player.attempt(retry), 403, "referee-only");
    expectProblem(await referee.attempt(retry), 409, "still-failing");
    mend();
    expect((await referee.send(retry)).commits[0].gameTime).toBe(DAY);
    expect(await endings()).toEqual([sound, broken]);
    expectProblem(await referee.attempt(retry), 409, "not-set-aside");
  });

  test("can be ended with no result, which frees its alchemist", async () => {
    breakRule();
    const { commits } = await referee.send({ type: "timer.end", timer: await setAside() });
    expect(eventsOf(commits, "activity.finished")).toMatchObject([{ activity: broken, outcome: "interrupted" }]);
    expect((await player.read("/state")).open.activities).toEqual({});
  });

  test("falls due again after an undo", async () => {
    const mend = breakRule();
    const to = (await referee.log()).at(-1)!.id;
    await setAside();
    await referee.send({ type: "rewind", to });
    mend();
    expect(eventsOf((await referee.send(advance(DAY))).commits, "activity.finished")).toHaveLength(2);
  });

  test("is still set aside after an export and an import", async () => {
    const mend = breakRule();
    const timer = await setAside();
    mend();
    const copy = await importedLab(await exportOf(referee));
    expect(
      eventsOf((await copy.referee.send({ type: "timer.retry", timer })).commits, "activity.finished"),
    ).toHaveLength(1);
  });
});
