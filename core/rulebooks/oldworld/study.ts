import * as v from "valibot";
import type { Definitions } from "../../engine/feature.ts";
import { checkFree } from "../../features/bench/activities.ts";
import { benchWork } from "../../features/bench/errands.ts";
import { askReferee, closeDecision, decisionsWhere } from "../../features/inbox/inbox.ts";
import { type Draft, type Field, flag, id, note, optional, pick, whole } from "../../forms/field.ts";
import { type Factor, NO_FORECAST } from "../../forms/forecast.ts";
import { refuse, type Verdict } from "../../forms/refusal.ts";
import { find, must } from "../../state/register.ts";
import { inGold } from "../../text/money.ts";
import { itemIn, meantBy, termsIn } from "./belief.ts";
import { changeLead } from "./knowledge.ts";
import { PLAIN_GUESS, UNIDENTIFIED } from "./tables.ts";
import { keepTruth, really, truthOf } from "./truth.ts";
import {
  command,
  type Finding,
  guessFields,
  type OldOpen,
  type OldSecret,
  type OldStep,
  type OldWorld,
  refereeEvent,
  type Study,
  type StudyTruth,
  study,
  studyTruth,
  type Terms,
  type Truth,
  tableEvent,
} from "./types.ts";
import { CHOOSE, checkEquipped, checkMaster, checkSubstance, factorsFor, type Order } from "./undertaking.ts";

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

/** Goes over every dose and every study. `revise` gives nothing for a truth that it leaves alone. */
export function reviseTruths(step: OldStep, revise: (truth: Truth) => Truth | undefined): void {
  const { truths, studies } = step.sofar.secret.rules;
  for (const [of, before] of Object.entries(truths)) {
    const truth = revise(before);
    if (truth) keepTruth(step, of, truth);
  }
  for (const [study, kept] of Object.entries(studies)) {
    const truth = revise(kept.truth);
    if (truth) changeStudyTruth(step, study, { truth });
  }
}

export function openStudy(
  step: OldStep,
  start: Pick<Study, "character" | "name" | "kind" | "sample" | "believed" | "research">,
  truth: Truth,
): string {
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
  return id;
}

export function closeStudy(step: OldStep, { id, character, name }: Study): void {
  step.emit(studyClosed, { study: id, character, name });
}

// Ruling: belief sets costs, days, odds and refusals. The truth sets only the secret DCs.
export function supposed(open: OldOpen, { believed, overruled, guess }: Study): Terms {
  return (believed !== overruled && itemIn(open, believed)?.terms) || guess;
}

const describeTerms = ({ level, dc, priceCp }: Terms): string => `level ${level}, DC ${dc} and ${inGold(priceCp)}`;

// Ruling: skipping or failing the identification mustn't make the work cheap without the referee's knowing.
export function queryTerms(step: OldStep, id: string): void {
  const study = studyOf(step, id);
  const { character, name } = study;
  // Whatever was asked before is out of date.
  const asked = decisionsWhere(
    step.sofar.secret,
    (answer) => adjustStudy.is(answer) && answer.study === id && "dc" in answer,
  );
  for (const decision of asked) closeDecision(step, decision);
  const { recipe } = really(step, must(step.sofar.secret.rules.studies, id).truth);
  const [taken, real] = [supposed(step.sofar.open, study), termsIn(recipe.details)];
  const spared = real.testSubject && !taken.testSubject;
  if (taken.priceCp >= real.priceCp && taken.level >= real.level && taken.dc >= real.dc && !spared) return;
  askReferee(
    step,
    `${must(step.open.characters, character).name} is studying ${name} at ${describeTerms(taken)}. It is really ${recipe.name}, at ${describeTerms(real)}${spared ? ", and needs a test subject" : ""}. Should the true level, DC and price apply? The player will see them.`,
    adjustStudy.build({ character, study: id, ...real }),
  );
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
export function hiddenPenalty(secret: OldSecret, { id, believed }: Study): number {
  const { recipe, flaw } = must(secret.rules.studies, id).truth;
  return believed !== null && meantBy(secret, believed) !== (flaw?.instead ?? recipe).id ? UNIDENTIFIED : 0;
}

export const noticed = (findings: readonly Finding[] | null): number =>
  findings?.filter(({ noticedFailure }) => noticedFailure).length ?? 0;

export interface StudyOrder extends Order {
  study: string;
}

/** Asks which of the character's studies a step is for, among those that have come to it. */
export function studyField(isReady: (study: Study, open: OldOpen) => unknown): Field<v.GenericSchema<string>> {
  return pick({
    label: "Which research",
    blank: CHOOSE,
    options: (open: OldOpen, draft) =>
      Object.values(open.rules.studies)
        .filter((study) => study.character === draft.character && isReady(study, open))
        .map(({ id, name, kind }) => ({ value: id, label: `The ${kind} of ${name}` })),
  });
}

function checkOwn(open: OldOpen, { character, study }: StudyOrder): Verdict {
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
      const study = openStudy(
        step,
        { character, name, kind: "deformulation", sample: lot, believed: nature?.believed ?? null, research: null },
        truthOf(step, lot),
      );
      queryTerms(step, study);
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
      (benchWork(open).some(({ work: { task } }) => "study" in task && task.study === order.study)
        ? refuse("study-in-hand", "That research is on the bench. Wait for the work, or give it up there.")
        : undefined),
    resolve(step, order) {
      const study = studyOf(step, order.study);
      // House rule: tractability is counted for a character and an item, so beginning again doesn't reset it.
      if (study.research && study.believed) {
        const { attempts, atRanks, extraAttempts } = study.research;
        changeLead(step, study.character, study.believed, { research: { attempts, atRanks, extraAttempts } });
      }
      closeStudy(step, study);
    },
    forecast: (open, { study }) => ({
      ...NO_FORECAST,
      warnings: [
        must(open.rules.studies, study).research
          ? "The components found and the marks on the learning curve are lost. The checks made still count if they begin again."
          : "All of its findings are lost. The doses that are left are kept.",
      ],
    }),
  },
);

const hasSample = (open: OldOpen, draft: Draft): boolean => !find(open.rules.studies, String(draft.study))?.research;
const ofSample = <F extends Field>(field: F) => optional({ ...field, prompt: { ...field.prompt, when: hasSample } });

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
    priceCp: ofSample(guessFields.priceCp),
    level: ofSample(guessFields.level),
    dc: ofSample(guessFields.dc),
    testSubject: ofSample(
      flag({
        label: "Needs a test subject",
        help: "The player sees the level, DC and price. They hold until the sample is taken for something else.",
      }),
    ),
    decision: v.optional(id),
  },
  {
    title: "Adjust this research",
    edits: true,
    refereeOnly: true,
    check: checkOwn,
    resolve(step, order) {
      const before = studyOf(step, order.study);
      const { research, believed } = before;
      const old = supposed(step.open, before);
      const {
        modifier = before.modifier,
        requirement = before.requirement,
        extraAttempts = research?.extraAttempts ?? 0,
      } = order;
      const { priceCp = old.priceCp, level = old.level, dc = old.dc, testSubject = old.testSubject } = order;
      const kept = priceCp === old.priceCp && level === old.level && dc === old.dc && testSubject === old.testSubject;
      const changes = {
        modifier,
        requirement,
        ...(!kept &&
          !research && { guess: { priceCp, level, dc, testSubject }, ...(believed && { overruled: believed }) }),
        research: research && { ...research, extraAttempts },
      };
      changeStudy(
        step,
        before.id,
        changes,
        `The referee adjusts the research into ${before.name}. ${requirement}`.trim(),
      );
    },
  },
);

export const studies: Definitions<OldWorld> = {
  commands: [deformulate, abandon, adjustStudy],
  events: [studyChanged, studyTruthKept, studyClosed],
};
