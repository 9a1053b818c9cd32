import { checkFree, checkHelper } from "../../features/bench/activities.ts";
import { presentCharacters } from "../../features/characters/characters.ts";
import { checkAffordable, debtWarnings, earn, pay } from "../../features/purses/purses.ts";
import { publish, unveil } from "../../features/recipes/events.ts";
import { checkRecipe, recipeIn, recipeOptions } from "../../features/recipes/recipes.ts";
import { type Draft, id, money, type Option, oneOf, optional, pick, withDefault } from "../../forms/field.ts";
import { refuse, type Verdict } from "../../forms/refusal.ts";
import { find, must } from "../../state/register.ts";
import { inGold } from "../../text/money.ts";
import { DAY } from "../../text/time.ts";
import { changeLead, knows, leadOf, mislearnedBy, teach } from "./knowledge.ts";
import { pageCalled } from "./samples.ts";
import { LESSON_FEE_TIMES_PRICE } from "./tables.ts";
import {
  type Alchemist,
  command,
  type OldActivity,
  type OldOpen,
  type OldRecipe,
  type OldStep,
  type TaskOf,
} from "./types.ts";
import { begin, chanceToMake, checkLevel, d20, type Ending, factorsFor, keepTrying } from "./undertaking.ts";

const OUTSIDER = "outsider";

export const offerSource = command(
  "oldworld.giveSource",
  {
    character: id,
    recipe: pick({ label: "For", options: recipeOptions }),
    source: withDefault(
      oneOf(
        [
          { value: "teacher", label: "A teacher" },
          { value: "writing", label: "A written recipe" },
        ],
        { label: "They find" },
      ),
      "teacher",
    ),
    feeCp: optional(
      money({
        label: "The teacher's fee",
        blank: "Twice the price",
        when: (_open, draft) => draft.source !== "writing",
      }),
    ),
  },
  {
    title: "Give a teacher or a book",
    refereeOnly: true,
    checkAsReferee: checkRecipe,
    resolve(step, { character, recipe, source, feeCp }) {
      const page = pageCalled(step, recipe);
      const finds = `${must(step.open.characters, character).name} finds`;
      if (source === "writing") {
        unveil(step, page);
        changeLead(step, character, recipe, { written: true }, `${finds} a written recipe for ${page.name}.`);
        return;
      }
      const fee = feeCp ?? LESSON_FEE_TIMES_PRICE * page.details.priceCp;
      publish(step, page);
      changeLead(
        step,
        character,
        recipe,
        { feeCp: fee },
        `${finds} someone who will teach ${page.name} for ${inGold(fee)}.`,
      );
    },
  },
);

export function teachersOf(open: OldOpen, character: unknown, recipe: OldRecipe): Alchemist[] {
  return presentCharacters(open).filter((other) => other.id !== character && knows(other, recipe));
}

export function learnableBy(open: OldOpen, character: unknown): OldRecipe[] {
  const pupil = find(open.characters, String(character));
  return Object.values(open.recipes).filter(
    (recipe) =>
      pupil &&
      !knows(pupil, recipe) &&
      (leadOf(open, pupil.id, recipe.id).feeCp !== null || teachersOf(open, character, recipe).length > 0),
  );
}

function teacherOptions(open: OldOpen, { character, recipe: id }: Draft): Option[] {
  const recipe = find(open.recipes, String(id));
  if (!recipe) return [];
  const outsider =
    leadOf(open, String(character), recipe.id).feeCp === null
      ? []
      : [{ value: OUTSIDER, label: "The teacher that was found" }];
  return [...outsider, ...teachersOf(open, character, recipe).map(({ id, name }) => ({ value: id, label: name }))];
}

interface Lesson {
  character: string;
  recipe: string;
  teacher: string;
  feeCp?: number;
}

// Ruling: the fee is paid once, and the lessons that are allowed start afresh with a new rank.
function termsOf(
  open: OldOpen,
  { character, recipe, teacher, feeCp }: Lesson,
): { dueCp: number; taken: number; allowed: number } {
  const lead = leadOf(open, character, recipe);
  const { ranks } = must(open.characters, character).sheet;
  const askedCp =
    teacher === OUTSIDER
      ? (lead.feeCp ?? 0)
      : (feeCp ?? LESSON_FEE_TIMES_PRICE * must(open.recipes, recipe).details.priceCp);
  return {
    dueCp: lead.paid.includes(teacher) ? 0 : askedCp,
    taken: ranks > lead.atRanks ? 0 : lead.lessons,
    allowed: ranks,
  };
}

function checkLesson(open: OldOpen, lesson: Lesson): Verdict {
  const { character, teacher } = lesson;
  const [pupil, recipe] = [must(open.characters, character), must(open.recipes, lesson.recipe)];
  if (knows(pupil, recipe)) return refuse("recipe-known", "They know it already.");
  if (!teacherOptions(open, { ...lesson }).some(({ value }) => value === teacher)) {
    return refuse("no-teacher", "That needs a teacher who knows it. Ask the referee to find one.");
  }
  const { dueCp, taken, allowed } = termsOf(open, lesson);
  return (
    checkLevel(open, character, recipe.details.level) ??
    (taken < allowed
      ? undefined
      : refuse(
          "no-lessons-left",
          `${pupil.name} has had a lesson for each rank. They need a new rank, a book or research.`,
        )) ??
    checkFree(open, character) ??
    (teacher === OUTSIDER ? undefined : checkHelper(open, character, teacher)) ??
    checkAffordable(open, character, dueCp)
  );
}

export const takeLesson = command(
  "oldworld.lesson",
  {
    character: id,
    recipe: pick({
      label: "Item",
      options: (open: OldOpen, draft) =>
        learnableBy(open, draft.character).map(({ id, name }) => ({ value: id, label: name })),
    }),
    teacher: withDefault(pick({ label: "Teacher", options: teacherOptions }), OUTSIDER),
    feeCp: optional(
      money({ label: "Their fee", blank: "Twice the price", when: (_open, draft) => draft.teacher !== OUTSIDER }),
    ),
    within: keepTrying,
  },
  {
    title: "Take a lesson",
    creates: "activity",
    needsNoLab: () => true,
    check: (open, lesson) => checkRecipe({ open }, lesson) ?? checkLesson(open, lesson),
    resolve(step, lesson) {
      const { character, recipe, teacher } = lesson;
      const { name, details } = must(step.open.recipes, recipe);
      const { dueCp, taken, allowed } = termsOf(step.open, lesson);
      const helper = teacher === OUTSIDER ? undefined : teacher;
      pay(step, character, dueCp, `lessons in ${name}`);
      if (helper) earn(step, helper, dueCp, `lessons in ${name}`);
      const paid = [...new Set([...leadOf(step.open, character, recipe).paid, teacher])];
      changeLead(step, character, recipe, { paid, lessons: taken + 1, atRanks: allowed });
      const task = {
        kind: "lesson" as const,
        recipe,
        dc: details.dc,
        bonus: must(step.open.characters, character).sheet.bonus,
        teacher: helper ?? null,
      };
      begin(step, lesson, {
        title: `A lesson in ${name}`,
        phase: `Lesson ${taken + 1} of at most ${allowed}`,
        seconds: DAY,
        task,
        helper,
      });
    },
    forecast(open, lesson) {
      const { dc } = must(open.recipes, lesson.recipe).details;
      const { dueCp, taken, allowed } = termsOf(open, lesson);
      return {
        chances: { success: chanceToMake(dc, must(open.characters, lesson.character).sheet.bonus) },
        means: { costCp: dueCp },
        labels: { success: "Success, each lesson" },
        target: { label: "A d20 against DC", total: dc, factors: factorsFor(open, lesson) },
        facts: [
          { label: "Cost", text: dueCp > 0 ? `${inGold(dueCp)}, once` : "Nothing more" },
          { label: "Time", text: `A day. Lessons left: ${allowed - taken}` },
        ],
        warnings: debtWarnings(open, lesson.character, dueCp),
      };
    },
  },
);

export function endLesson(
  step: OldStep,
  { character }: OldActivity,
  { recipe, dc, bonus, teacher }: TaskOf<"lesson">,
): Ending {
  const page = recipeIn(step, recipe);
  if (!page) return { succeeded: false, summary: "The recipe is no longer in the book.", final: true };
  if (step.roll(`Lesson (DC ${dc})`, d20(bonus)) < dc) return { succeeded: false, summary: "It doesn't sink in." };
  teach(step, page, character, teacher === null ? null : mislearnedBy(step, teacher, recipe));
  return { succeeded: true, summary: "The recipe is learnt." };
}
