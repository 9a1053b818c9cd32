import type { ComponentChildren } from "preact";
import { benchWork } from "../../../core/features/bench/errands.ts";
import { analyse, productOf, review } from "../../../core/rulebooks/oldworld/analysis.ts";
import { attempt, craftDc, learnDc, learnRecipe } from "../../../core/rulebooks/oldworld/attempt.ts";
import { itemIn, nameOf } from "../../../core/rulebooks/oldworld/belief.ts";
import { identify } from "../../../core/rulebooks/oldworld/identify.ts";
import { STEPS } from "../../../core/rulebooks/oldworld/proposals.ts";
import { componentsOf, research, tractabilityOf } from "../../../core/rulebooks/oldworld/research.ts";
import { hiddenPenalty } from "../../../core/rulebooks/oldworld/study.ts";
import { UNIDENTIFIED } from "../../../core/rulebooks/oldworld/tables.ts";
import { describeTruth, really } from "../../../core/rulebooks/oldworld/truth.ts";
import type {
  Finding,
  OldOpen,
  OldState,
  OldWorld,
  Study,
  StudyTruth,
} from "../../../core/rulebooks/oldworld/types.ts";
import { alsoNeeds, checkLevel } from "../../../core/rulebooks/oldworld/undertaking.ts";
import { find } from "../../../core/state/register.ts";
import type { View } from "../../../core/state/state.ts";
import { capitalised, counted, listed, signed } from "../../../core/text/words.ts";
import { lookOf } from "../../art/looks.ts";
import { useLab } from "../../client/lab.ts";
import { AskButton, Offers } from "../../forms/buttons.tsx";
import { Leaf } from "../../screens/recipes/leaf.tsx";
import { Facts } from "../../ui/facts.tsx";
import { idOf, LongList } from "../../ui/long-list.tsx";
import { Secret } from "../../ui/secret.tsx";
import { Section } from "../../ui/section.tsx";
import "./studies.css";

interface Stage {
  title: string;
  /** The command that does it, or does it again. */
  type: string;
  done: boolean;
  lines: string[];
}

const wordsOf = (findings: readonly Finding[] | null, otherwise: string): string[] =>
  findings?.map(({ words }, check) => (findings.length > 1 ? `Check ${check + 1}: ${words}` : words)) ?? [otherwise];

const toldAnything = (findings: readonly Finding[] | null): boolean =>
  !!findings?.some(({ noticedFailure }) => !noticedFailure);

function openingStages(open: OldOpen, study: Study): Stage[] {
  const { research: project, analysis } = study;
  if (project) {
    const { made, allowed } = tractabilityOf(open, study);
    const marked = listed(project.marked.toSorted((a, b) => a - b).map(String)) || "nothing yet";
    const curve = `Marked on the d${project.die}: ${marked}. ${made} of ${counted(allowed, "check")} made.`;
    return [
      {
        title: "Find its components",
        type: research.type,
        done: !!analysis,
        lines: [...project.found.map(({ words }) => words), ...(analysis ? [] : [curve])],
      },
    ];
  }
  const believed = itemIn(open, study.believed);
  const taken = believed
    ? `Taken for ${nameOf(believed)}.`
    : `Not identified. Going on without it costs ${signed(UNIDENTIFIED)} on every check.`;
  return [
    { title: "Identify", type: identify.type, done: !!believed, lines: [taken] },
    { title: "Analyse", type: analyse.type, done: toldAnything(analysis), lines: wordsOf(analysis, "Uses a dose.") },
  ];
}

function stagesOf(open: OldOpen, study: Study): Stage[] {
  // The dose is used up as its analysis begins.
  const underReview = benchWork(open).some(({ work: { task } }) => task.kind === "review" && task.study === study.id);
  const made = !!productOf(open, study) || !!study.review || underReview;
  const crafted = made
    ? "It seems to have worked."
    : study.product
      ? "The dose that was made is gone."
      : "Harder and riskier than with a recipe, and more so for each failed analysis.";
  return [
    ...openingStages(open, study),
    { title: "Craft", type: attempt.type, done: made, lines: [crafted] },
    {
      title: "Analyse the attempt",
      type: review.type,
      done: toldAnything(study.review),
      lines: wordsOf(study.review, "Uses the dose that was made."),
    },
    { title: "Learn", type: learnRecipe.type, done: false, lines: ["Each failed analysis makes this harder."] },
  ];
}

function Reality({ state, study, kept }: { state: OldState; study: Study; kept: StudyTruth }): ComponentChildren {
  const { failedAnalyses, failedReviews } = kept;
  const truth = really(state, kept.truth);
  const { dc, level } = truth.recipe.details;
  const penalty = hiddenPenalty(state.secret, study);
  const beyondThem = checkLevel(state.open, study.character, level);
  const facts = [
    {
      label: "Made of",
      text: componentsOf(truth.recipe)
        .map(({ words }) => words)
        .join(" "),
    },
    { label: "Failed analyses", text: `${failedAnalyses} of the sample, ${failedReviews} of the attempt` },
    { label: "DC to craft", text: `${craftDc(dc, failedAnalyses)}` },
    { label: "DC to learn", text: `${learnDc(dc, failedAnalyses, failedReviews)}` },
  ];
  return (
    <Secret label="The truth">
      <p class={penalty ? "mistake" : undefined}>
        {describeTruth(truth)} {penalty !== 0 && `They have it wrong, and roll at ${signed(penalty)}.`}
      </p>
      {beyondThem && <p class="mistake">{beyondThem.detail} They can't learn it.</p>}
      <Facts facts={facts} />
    </Secret>
  );
}

const nextOf = (stages: readonly Stage[]): Stage | undefined => stages[stages.findLastIndex(({ done }) => done) + 1];

function StudyPage({ open, secret, study }: View<OldWorld> & { study: Study }): ComponentChildren {
  const lab = useLab();
  const { formatter } = lab;
  const offers = [
    ...lab.offersOn(study.id).filter(({ place }) => place === STEPS),
    ...(study.sample ? lab.offersOn(study.sample) : []),
  ];
  const stages = stagesOf(open, study);
  const here = nextOf(stages);
  const kept = secret && find(secret.rules.studies, study.id);
  const inHand = benchWork(open).find(({ work: { task } }) =>
    "study" in task ? task.study === study.id : "lot" in task && task.lot === study.sample,
  );
  return (
    <>
      <p class="kicker">
        {capitalised(study.kind)} · {formatter.name(study.character)}
      </p>
      {study.requirement && <p class="notice">{alsoNeeds(study.requirement)}</p>}
      <ol class="stages">
        {stages.map((stage) => {
          const offer = offers.find(({ command }) => command.type === stage.type);
          return (
            <li key={stage.title} class={stage.done ? "done" : undefined} aria-current={stage === here && "step"}>
              <b>{stage.title}</b>
              {stage.lines.map((line, index) => (
                <small key={index}>{line}</small>
              ))}
              {offer && !inHand && (
                <AskButton command={offer.command} about={study.name} look={stage === here ? "primary" : "quiet"}>
                  {stage.done ? `${offer.title} again` : offer.title}
                </AskButton>
              )}
            </li>
          );
        })}
      </ol>
      {inHand && <p class="soft">On the bench: {inHand.title}.</p>}
      {kept && <Reality state={{ open, secret }} study={study} kept={kept} />}
      <Offers on={study.id} about={study.name} />
    </>
  );
}

function StudyLeaf({ open, study }: { open: OldOpen; study: Study }): ComponentChildren {
  const { formatter } = useLab();
  const stages = stagesOf(open, study);
  const next = nextOf(stages);
  function page(view: View<OldWorld>): ComponentChildren {
    const now = find(view.open.rules.studies, study.id);
    return now && <StudyPage {...view} study={now} />;
  }
  return (
    <Leaf
      name={`Research into ${study.name}`}
      look={{ shape: "scroll", tint: lookOf(study.name).tint }}
      lines={[
        formatter.name(study.character),
        next && `Step ${stages.indexOf(next) + 1} of ${stages.length}: ${next.title}`,
      ]}
      page={page}
    />
  );
}

/** Where each alchemist believes that they are, and what they can do next. */
export function Studies(view: View<OldWorld>): ComponentChildren {
  const studies = Object.values(view.open.rules.studies);
  if (studies.length === 0) {
    return (
      <details>
        <summary>How to identify and research</summary>
        <p>
          The referee gives an unknown sample in the Stores, where its owner can identify it. With the Master Alchemist
          feat, they can also work out its recipe there (Deformulate), or work one out with no sample, from its page in
          the Grimoire (Reconstruct).
        </p>
      </details>
    );
  }
  return (
    <Section title="Research">
      <div class="cards leaves">
        <LongList items={studies} keyOf={idOf}>
          {(study) => <StudyLeaf open={view.open} study={study} />}
        </LongList>
      </div>
    </Section>
  );
}
