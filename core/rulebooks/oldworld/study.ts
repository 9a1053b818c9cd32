import * as v from "valibot";
import type { Definitions } from "../../engine/feature.ts";
import { checkFree } from "../../features/bench/activities.ts";
import { flag, id, note, optional, whole } from "../../forms/field.ts";
import type { Factor } from "../../forms/forecast.ts";
import { refuse, type Verdict } from "../../forms/refusal.ts";
import { find, must } from "../../state/register.ts";
import { checkSubstance } from "./identify.ts";
import { PLAIN_GUESS, UNIDENTIFIED } from "./tables.ts";
import { truthOf } from "./truth.ts";
import {
  command,
  type Finding,
  guessFields,
  type OldOpen,
  type OldStep,
  type OldWorld,
  refereeEvent,
  type Study,
  type StudyTruth,
  study,
  studyTruth,
  type Truth,
  tableEvent,
} from "./types.ts";
import { checkEquipped, checkMaster, factorsFor, type Order } from "./undertaking.ts";

const MAX_STUDIES = 20;

const studyChanged = tableEvent(
  "oldworld.study",
  { study, character: id, says: v.string() },
  {
    evolve({ rules }, { study }) {
      rules.studies[study.id] = study;
    },
    describe: ({ says }) => says || undefined,
  },
);

const studyTruthKept = refereeEvent(
  "oldworld.study",
  { study: id, kept: studyTruth },
  {
    evolveSecret({ rules }, { study, kept }) {
      rules.studies[study] = kept;
    },
  },
);

const studyClosed = tableEvent(
  "oldworld.studyClosed",
  { study: id, character: id, name: v.string() },
  {
    evolve({ rules }, { study }) {
      delete rules.studies[study];
    },
    evolveSecret({ rules }, { study }) {
      delete rules.studies[study];
    },
    describe: ({ character, name }, formatter) => `${formatter.name(character)}'s research into ${name} is over.`,
  },
);

export function studyOf(step: OldStep, id: string): Study {
  return must(step.sofar.open.rules.studies, id);
}

export function changeStudy(step: OldStep, id: string, changes: Partial<Study>, says = ""): void {
  const before = studyOf(step, id);
  step.emit(studyChanged, { study: { ...before, ...changes }, character: before.character, says });
}

export function changeStudyTruth(step: OldStep, study: string, changes: Partial<StudyTruth>): void {
  step.emit(studyTruthKept, { study, kept: { ...must(step.sofar.secret.rules.studies, study), ...changes } });
}

export function openStudy(
  step: OldStep,
  start: Pick<Study, "character" | "name" | "kind" | "sample" | "believed" | "research">,
  truth: Truth,
): void {
  const { character, kind, name } = start;
  const id = step.newId("study");
  const fresh = {
    id,
    guess: PLAIN_GUESS,
    modifier: 0,
    requirement: "",
    subject: "none" as const,
    analysis: null,
    product: null,
    review: null,
  };
  step.emit(studyChanged, {
    study: { ...fresh, ...start },
    character,
    says: `${must(step.open.characters, character).name} begins the ${kind} of ${name}.`,
  });
  step.emit(studyTruthKept, { study: id, kept: { truth, failedAnalyses: 0, failedReviews: 0 } });
}

export function closeStudy(step: OldStep, { id, character, name }: Study): void {
  step.emit(studyClosed, { study: id, character, name });
}

// Ruling: belief sets costs, days, odds and refusals. The truth sets only the secret DCs.
export function supposed(open: OldOpen, { believed, guess }: Study): Study["guess"] {
  return find(open.recipes, believed)?.details ?? guess;
}

export function studyFactors(open: OldOpen, order: Order, { believed, modifier }: Study, ...more: Factor[]): Factor[] {
  return factorsFor(
    open,
    order,
    { label: "Unidentified", bonus: believed ? 0 : UNIDENTIFIED },
    { label: "The referee's", bonus: modifier },
    ...more,
  );
}

/** The penalty for a false identification, which they don't know that they have. */
export function hiddenPenalty({ believed }: Study, { truth }: StudyTruth): number {
  return believed !== null && believed !== truth.recipe.id ? UNIDENTIFIED : 0;
}

export const noticed = (findings: readonly Finding[] | null): number =>
  findings?.filter(({ noticedFailure }) => noticedFailure).length ?? 0;

export interface StudyOrder extends Order {
  study: string;
}

export function checkOwn(open: OldOpen, { character, study }: StudyOrder): Verdict {
  return find(open.rules.studies, study)?.character === character
    ? undefined
    : refuse("unknown-study", "They have no such research.");
}

export function checkStudying(open: OldOpen, order: StudyOrder): Verdict {
  return (
    checkOwn(open, order) ??
    checkMaster(open, order.character, "Research") ??
    checkEquipped(open) ??
    checkFree(open, order.character)
  );
}

export function checkMayOpen(open: OldOpen, character: string): Verdict {
  const held = Object.values(open.rules.studies).filter((other) => other.character === character);
  return (
    checkMaster(open, character, "Research") ??
    (held.length < MAX_STUDIES
      ? undefined
      : refuse("too-many-studies", `One alchemist can have ${MAX_STUDIES} pieces of research. Give one up first.`))
  );
}

export const deformulate = command(
  "oldworld.deformulate",
  { character: id, lot: id },
  {
    title: "Deformulate",
    creates: "study",
    check: (open, { character, lot }) =>
      checkSubstance(open, lot) ??
      checkMayOpen(open, character) ??
      (Object.values(open.rules.studies).some(
        (other) => other.character === character && (other.sample === lot || other.product === lot),
      )
        ? refuse("study-exists", "That is being studied already. See the Grimoire.")
        : undefined),
    resolve(step, { character, lot }) {
      const { name, nature } = must(step.open.lots, lot);
      openStudy(
        step,
        { character, name, kind: "deformulation", sample: lot, believed: nature?.believed ?? null, research: null },
        truthOf(step, lot),
      );
    },
  },
);

export const abandon = command(
  "oldworld.abandon",
  { character: id, study: id },
  {
    title: "Give it up",
    check: (open, order) =>
      checkOwn(open, order) ??
      (Object.values(open.activities).some(({ work: { task } }) => "study" in task && task.study === order.study)
        ? refuse("study-in-hand", "That research is on the bench. Wait for the work, or give it up there.")
        : undefined),
    resolve: (step, { study }) => closeStudy(step, studyOf(step, study)),
  },
);

const unidentified = (open: OldOpen, draft: Readonly<Record<string, unknown>>): boolean =>
  !find(open.rules.studies, String(draft.study))?.believed;
const whileUnidentified = <F extends (typeof guessFields)["dc"]>(field: F) =>
  optional({ ...field, prompt: { ...field.prompt, help: "Supposed until it is identified.", when: unidentified } });

export const adjustStudy = command(
  "oldworld.adjust",
  {
    character: id,
    study: id,
    modifier: optional(whole(-40, 40, { label: "Modifier to its checks" })),
    extraAttempts: optional(
      whole(0, 1000, {
        label: "Extra research checks",
        when: (open: OldOpen, draft) => !!find(open.rules.studies, String(draft.study))?.research,
      }),
    ),
    requirement: optional(note({ label: "What it needs next", help: "Shown to the player." })),
    priceCp: whileUnidentified(guessFields.priceCp),
    level: whileUnidentified(guessFields.level),
    dc: whileUnidentified(guessFields.dc),
    testSubject: optional(flag({ label: "Needs a test subject", when: unidentified })),
    decision: v.optional(id),
  },
  {
    title: "Set its terms",
    refereeOnly: true,
    check: checkOwn,
    resolve(step, order) {
      const before = studyOf(step, order.study);
      const { research, guess } = before;
      const {
        modifier = before.modifier,
        requirement = before.requirement,
        extraAttempts = research?.extraAttempts ?? 0,
      } = order;
      const { priceCp = guess.priceCp, level = guess.level, dc = guess.dc, testSubject = guess.testSubject } = order;
      const changes = {
        modifier,
        requirement,
        guess: { priceCp, level, dc, testSubject },
        research: research && { ...research, extraAttempts },
      };
      changeStudy(
        step,
        before.id,
        changes,
        `The referee sets the terms of the research into ${before.name}. ${requirement}`.trim(),
      );
    },
  },
);

export const studies: Definitions<OldWorld> = {
  commands: [deformulate, abandon, adjustStudy],
  events: [studyChanged, studyTruthKept, studyClosed],
};
