import { askReferee } from "../../features/inbox/inbox.ts";
import { checkAffordable, debtWarnings, pay } from "../../features/purses/purses.ts";
import { publish } from "../../features/recipes/events.ts";
import { checkRecipe, recipeIn, recipeOptions } from "../../features/recipes/pages.ts";
import { listOf } from "../../features/stores/shopping.ts";
import { id, oneOf, pick, withDefault } from "../../forms/field.ts";
import { type Forecast, sumOf } from "../../forms/forecast.ts";
import { refuse, refuseAsDone, type Verdict } from "../../forms/refusal.ts";
import { entriesOf, find, must } from "../../state/register.ts";
import type { View } from "../../state/state.ts";
import { inGold } from "../../text/money.ts";
import { WEEK } from "../../text/time.ts";
import { capitalised } from "../../text/words.ts";
import { forecastShowing, knows, leadOf } from "./knowledge.ts";
import {
  adjustStudy,
  changeStudy,
  checkMayOpen,
  checkStudying,
  openStudy,
  type StudyOrder,
  studyFactors,
  studyField,
  studyOf,
  supposed,
} from "./study.ts";
import { INVENTION_DICE, RESEARCH } from "./tables.ts";
import { current, pageWithId } from "./truth.ts";
import {
  command,
  type Finding,
  type OldActivity,
  type OldOpen,
  type OldStep,
  type OldWorld,
  type Page,
  pairOf,
  type Study,
  type TaskOf,
} from "./types.ts";
import {
  alsoNeeds,
  assistantField,
  begin,
  chanceToMake,
  checkAssistant,
  checkLevel,
  d20,
  type Ending,
  keepTrying,
} from "./undertaking.ts";

// Reconstruction and invention, which lead into the third step of deformulation.

const researchDc = (dc: number): number => Math.max(RESEARCH.leastDc, dc - RESEARCH.belowDc);
const weeklyCostCp = (level: number): number =>
  level === 0 ? RESEARCH.levelZeroCp : RESEARCH.levelSquaredCp * level ** 2;

// House rule: at least one check is allowed, and a new rank starts the count again.
export function tractabilityOf(open: OldOpen, { character, research }: Study): { made: number; allowed: number } {
  const { bonus, equipmentBonus, ranks } = must(open.characters, character).sheet;
  const allowed = Math.max(1, RESEARCH.tractability + bonus - equipmentBonus) + (research?.extraAttempts ?? 0);
  return { made: research && ranks <= research.atRanks ? research.attempts : 0, allowed };
}

interface Project {
  character: string;
  recipe: string;
}

function checkProject(view: View<OldWorld>, { character, recipe }: Project): Verdict {
  const { open } = view;
  const page = recipeIn(view, recipe);
  if (page && knows(must(open.characters, character), page))
    return refuse("recipe-known", "They know that recipe already, or would as soon as they heard of it.");
  if (
    Object.values(open.rules.studies).some(
      (other) => other.character === character && other.research && other.believed === recipe,
    )
  ) {
    return refuse("study-exists", "That is being researched already. See the Grimoire.");
  }
  return (
    checkRecipe(view, { recipe }) ??
    checkMayOpen(open, character) ??
    checkLevel(open, character, page?.details.level ?? 0)
  );
}

function openProject(step: OldStep, { character, recipe }: Project, kind: Study["kind"], die: number): string {
  const page = pageWithId(step, recipe);
  const spent = leadOf(step.open, character, recipe).research ?? { attempts: 0, atRanks: 0, extraAttempts: 0 };
  const research = { die, marked: [], found: [], ...spent };
  publish(step, page);
  return openStudy(
    step,
    { character, name: page.name, kind, sample: null, believed: recipe, research },
    { recipe: page, flaw: null, lie: null },
  );
}

function forecastProject(open: OldOpen, { recipe }: Project): Forecast {
  const level = find(open.recipes, recipe)?.details.level;
  const facts =
    level === undefined
      ? []
      : [{ label: "Cost", text: `Nothing yet, and then ${inGold(weeklyCostCp(level))} for each week of research` }];
  return { ...forecastShowing(open, recipe), facts };
}

/** The referee began it, gave them a teacher or a book for it, or they have felt its effects. */
function hasLead({ open, secret, seat }: OldStep, { character, recipe }: Project): boolean {
  const { written, feeCp } = leadOf(open, character, recipe);
  const familiar = !!find(secret.rules.tasted, pairOf(character, recipe));
  return find(open.seats, seat)?.role === "referee" || written || feeCp !== null || familiar;
}

const unknownItem = (help: string) =>
  pick({
    label: "Item",
    help,
    options(open: OldOpen, draft, secret) {
      const alchemist = find(open.characters, String(draft.character));
      const known = entriesOf(open.recipes).flatMap((recipe) =>
        alchemist && knows(alchemist, recipe) ? recipe.id : [],
      );
      return recipeOptions(open, draft, secret).filter(({ value }) => !known.includes(String(value)));
    },
  });

export const reconstruct = command(
  "oldworld.reconstruct",
  { character: id, recipe: unknownItem("One whose effects they have seen, or heard well described.") },
  {
    title: "Reconstruct",
    creates: "study",
    check: (open, project) => checkProject({ open }, project),
    checkAsReferee: checkProject,
    resolve(step, project) {
      const { character, recipe } = project;
      const study = openProject(step, project, "reconstruction", RESEARCH.reconstructionDie);
      if (hasLead(step, project)) return;
      askReferee(
        step,
        `${must(step.open.characters, character).name} has begun to reconstruct ${pageWithId(step, recipe).name}. Have they seen its effects, or heard them well described? If they have, dismiss this. If not, decide what the research needs, or give it up on its card.`,
        adjustStudy.build({ character, study, requirement: "A first-hand account of the item's effects." }),
      );
    },
    forecast: forecastProject,
  },
);

export const invent = command(
  "oldworld.invent",
  {
    character: id,
    recipe: unknownItem("Write it in the book first."),
    die: withDefault(
      oneOf(
        INVENTION_DICE.map((value) => ({ value, label: `d${value}` })),
        {
          label: "Die for the learning curve",
          help: "A d20 suits a small step from what is known. A bigger die makes the research longer.",
        },
      ),
      20,
    ),
  },
  {
    title: "Let them invent an item",
    refereeOnly: true,
    creates: "study",
    checkAsReferee: checkProject,
    resolve: (step, project) => openProject(step, project, "invention", project.die),
    forecast: forecastProject,
  },
);

function checkWeek(open: OldOpen, order: StudyOrder): Verdict {
  const study = must(open.rules.studies, order.study);
  const { made, allowed } = tractabilityOf(open, study);
  const { dc, level } = supposed(open, study);
  if (!study.research || study.analysis)
    return refuseAsDone("wrong-step", "This research needs no more weekly checks.");
  if (made >= allowed)
    return refuse(
      "intractable",
      `All ${allowed} checks are spent. It takes a new rank, or new information from the referee.`,
    );
  return (
    checkLevel(open, order.character, level) ??
    checkAssistant(open, order, dc) ??
    checkAffordable(open, order.character, weeklyCostCp(level))
  );
}

export const research = command(
  "oldworld.research",
  {
    character: id,
    study: studyField(({ research, analysis }) => research && !analysis),
    within: keepTrying,
    assistant: assistantField,
  },
  {
    title: "Research for a week",
    creates: "activity",
    titleInPlan: (open, { study }) => `Research ${find(open.rules.studies, study)?.name ?? "it"} for a week`,
    check: (open, order) => checkStudying(open, order) ?? checkWeek(open, order),
    resolve(step, order) {
      const study = studyOf(step, order.study);
      const { made } = tractabilityOf(step.open, study);
      const atRanks = must(step.open.characters, order.character).sheet.ranks;
      pay(step, order.character, weeklyCostCp(supposed(step.open, study).level), "a week's research");
      changeStudy(step, study.id, { research: study.research && { ...study.research, attempts: made + 1, atRanks } });
      const task = { kind: "research" as const, study: study.id, bonus: sumOf(studyFactors(step.open, order, study)) };
      begin(step, order, { title: `Researching ${study.name}`, phase: "A week of trials", seconds: WEEK, task });
    },
    outlay: (open, { study }) => ({
      costCp: weeklyCostCp(supposed(open, must(open.rules.studies, study)).level),
      seconds: WEEK,
    }),
    forecast(open, order) {
      const study = must(open.rules.studies, order.study);
      const { dc, level } = supposed(open, study);
      const { made, allowed } = tractabilityOf(open, study);
      const factors = studyFactors(open, order, study);
      const passes = chanceToMake(researchDc(dc), sumOf(factors));
      const costCp = weeklyCostCp(level);
      return {
        chances: { passes, success: (passes * (study.research?.marked.length ?? 0)) / (study.research?.die ?? 1) },
        ...(study.research?.marked.length === 0 && {
          noOdds: "The first check to pass finds nothing, but later ones may",
        }),
        means: { costCp },
        labels: { passes: "The check passes", success: "A component is found" },
        target: { label: "A d20 against DC", total: researchDc(dc), factors },
        facts: [
          { label: "Cost", text: `${inGold(costCp)} a week` },
          { label: "Time", text: "1 week" },
          { label: "Worst case", text: "The week and the money are spent, and nothing is found" },
          {
            label: "A pass",
            text: `Rolls the d${study.research?.die}: a new face is marked, and a marked one finds a component`,
          },
          { label: "Checks left", text: `${allowed - made}` },
        ],
        warnings: [
          ...(study.requirement ? [alsoNeeds(study.requirement)] : []),
          ...debtWarnings(open, order.character, costCp),
        ],
      };
    },
  },
);

export function uncountCheck(step: OldStep, { study }: TaskOf<"research">): void {
  const { research } = studyOf(step, study);
  changeStudy(step, study, { research: research && { ...research, attempts: research.attempts - 1 } });
}

/** At least one, so that an item with no special component still takes a success. */
export function componentsOf({ details }: Page): Finding[] {
  const all = [
    ...details.special.map((good) => ({ goods: [good], words: `${capitalised(listOf([good]))}.` })),
    ...details.conditions.map((condition) => ({ goods: [], words: `It needs: ${condition}` })),
  ];
  return (all.length > 0 ? all : [{ goods: [], words: "It needs only common reagents." }]).map((component) => ({
    ...component,
    noticedFailure: false,
  }));
}

// House rule: a passed check rolls the learning-curve die. A face that has come up before is a success; any other is marked.
export function endResearch(step: OldStep, { character }: OldActivity, task: TaskOf<"research">): Ending {
  const { id, name, research } = studyOf(step, task.study);
  const recipe = current(step, must(step.secret.rules.studies, id).truth.recipe);
  if (!research || step.roll("Research check", d20(task.bonus)) < researchDc(recipe.details.dc))
    return { succeeded: false, summary: "The week leads nowhere." };
  const face = step.roll("Learning curve", `1d${research.die}`);
  if (!research.marked.includes(face)) {
    changeStudy(step, id, { research: { ...research, marked: [...research.marked, face] } });
    return {
      succeeded: false,
      headway: true,
      summary: `The check is passed, but finds no component yet: ${face} is marked on the learning curve.`,
    };
  }
  const components = componentsOf(recipe);
  const found = components.slice(0, research.found.length + 1);
  const complete = found.length === components.length;
  changeStudy(step, id, { research: { ...research, found }, analysis: complete ? found : null });
  if (!complete)
    askReferee(
      step,
      `A component of ${name} has been found. Do further checks need anything new?`,
      adjustStudy.build({ character, study: id, requirement: "" }),
    );
  return {
    succeeded: true,
    summary: `A component is found. ${found.at(-1)?.words} ${complete ? "That is all of them: it can be tried." : "There is more to find."}`,
  };
}
