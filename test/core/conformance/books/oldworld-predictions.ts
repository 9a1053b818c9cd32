import type { OldWorld } from "../../../../core/rulebooks/oldworld/types.ts";
import type { TestLab } from "../../support/lab.ts";
import type { Gauge, Prediction, Trial } from "../profile.ts";
import { Cellar } from "./oldworld-cellar.ts";

type Lab = TestLab<OldWorld>;

const annIn = ({ open }: Lab) => Object.values(open.characters)[0]!;
const studyIn = ({ open }: Lab) => Object.values(open.rules.studies)[0]!;
const spent = ({ before, after }: Trial<OldWorld>): number => annIn(before).purseCp - annIn(after).purseCp;
const knowsAny = ({ open }: Lab): boolean => Object.values(open.recipes).some(({ knownBy }) => knownBy.length > 0);
const made = ({ open }: Lab): boolean => Object.values(open.lots).some(({ nature }) => nature?.standing === "made");

function prediction(
  name: string,
  verb: string,
  terms: ConstructorParameters<typeof Cellar>[0],
  arrange: (lab: Cellar) => object,
  gauge: Gauge<OldWorld>,
): Prediction<OldWorld> {
  const given = () => {
    const lab = new Cellar(terms);
    const fields = arrange(lab);
    // An explosion, since a forecast doesn't count a bad batch as a success.
    lab.script({ Mishap: 1 });
    return { lab, command: lab.command(verb, fields) };
  };
  return { name, given, gauges: [gauge] };
}

const crafting: Gauge<OldWorld> = {
  rolls: ["Craft", "Mishap chance"],
  observe: (trial) => ({
    success: made(trial.after),
    mishap: trial.happened.one("activity.finished").summary === "All of the materials are lost.",
    costCp: spent(trial),
  }),
};

const identifying: Gauge<OldWorld> = {
  rolls: ["Identify", "Wisdom"],
  observe({ after }) {
    const believed = Object.values(after.open.lots)[0]!.nature!.believed;
    const name = believed && after.open.recipes[believed]!.name;
    return { success: name === "Tonic", inconclusive: name === null, false: name === "Venom" };
  },
};

function analysing(step: "analysis" | "review", truth: RegExp): Gauge<OldWorld> {
  return {
    rolls: ["Analysis", "Wisdom"],
    observe({ after }) {
      const findings = studyIn(after)[step]!;
      return {
        success: findings.every(({ words }) => truth.test(words)),
        false: findings.some(({ words, noticedFailure }) => !noticedFailure && !truth.test(words)),
      };
    },
  };
}

const known = (fields: object) => (lab: Cellar) => {
  lab.grant();
  return { recipe: lab.tonic, ...fields };
};

const from = (source: string) => (lab: Cellar) => {
  lab.source(source);
  return { recipe: lab.tonic };
};

const after = (steps: number) => (lab: Cellar) => ({ study: lab.study(steps).study });

function twoWeeksIn(lab: Cellar): object {
  const study = lab.start("reconstruct", { recipe: lab.tonic });
  for (const face of [3, 7]) lab.work("research", { study }, { "Research check": 20, "Learning curve": face });
  return { study };
}

// High bonuses leave few faces that lead to a further roll, which keeps the walks short.
export const predictions = [
  prediction("a batch, taking 10", "craft", {}, known({ quantity: 3 }), crafting),
  prediction("a rolled batch", "craft", { ann: { bonus: 12 } }, known({ roll: true }), crafting),
  prediction(
    "a rolled batch with the mishap chart",
    "craft",
    { ann: { bonus: 13 }, settings: { mishapChart: true } },
    known({ roll: true }),
    crafting,
  ),
  prediction("a batch from a written recipe", "craft", { ann: { bonus: 12 } }, from("writing"), crafting),
  prediction("an attempt without the recipe", "attempt", { ann: { bonus: 17 } }, after(1), crafting),
  prediction(
    "a rolled identification",
    "identify",
    { ann: { bonus: 18, wis: -2 } },
    (lab) => ({ lot: lab.sample(), roll: true }),
    identifying,
  ),
  prediction("an identification, taking 10 in vain", "identify", {}, (lab) => ({ lot: lab.sample() }), identifying),
  prediction("a lesson", "lesson", {}, from("teacher"), {
    rolls: ["Lesson"],
    observe: (trial) => ({ success: knowsAny(trial.after), costCp: spent(trial) }),
  }),
  prediction(
    "an analysis of two checks",
    "analyse",
    { ann: { bonus: 18 }, tonic: { dc: 20 } },
    (lab) => lab.study(),
    analysing("analysis", /Moss|Wax/),
  ),
  prediction(
    "an analysis of the attempt, with no test subject",
    "review",
    { ann: { bonus: 24 }, tonic: { testSubject: true } },
    after(2),
    analysing("review", /is sound/),
  ),
  prediction("working out the recipe", "learn", {}, after(3), {
    rolls: ["Learn"],
    observe: ({ after }) => ({ success: knowsAny(after) }),
  }),
  prediction("a week of research", "research", {}, twoWeeksIn, {
    rolls: ["Research check", "Learning curve"],
    observe(trial) {
      const { found, marked } = studyIn(trial.after).research!;
      return { passes: found.length + marked.length > 2, success: found.length > 0, costCp: spent(trial) };
    },
  }),
];
