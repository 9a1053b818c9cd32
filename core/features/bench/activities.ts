import * as v from "valibot";
import { refereeEvent, tableEvent } from "../../engine/event.ts";
import type { Step } from "../../engine/step.ts";
import { type Draft, id, integer, type Option } from "../../forms/field.ts";
import { type Refusal, refuse, refuseForNow, type Verdict } from "../../forms/refusal.ts";
import { amend, find, must } from "../../state/register.ts";
import type { Kinds, Open } from "../../state/state.ts";
import { listed, withTitle } from "../../text/words.ts";
import { otherAlchemists } from "../characters/present.ts";
import type { Activity, Phase } from "./state.ts";

export type Outcome = "success" | "failure" | "interrupted";

const phaseFields = {
  phase: v.string(),
  supervised: v.boolean(),
  dueAt: v.nullable(integer),
  endsAt: v.nullable(integer),
};

export const activityStarted = tableEvent(
  "activity.started",
  (book) => ({
    activity: id,
    character: id,
    helpers: v.array(id),
    title: v.string(),
    work: v.union([book.work, v.strictObject({})]),
    ...phaseFields,
    errand: v.optional(v.string()),
  }),
  {
    evolve(
      open,
      { activity, character, helpers, title, work, phase, supervised, dueAt, endsAt, errand },
      { gameTime },
    ) {
      const times = { dueAt, endsAt, startedAt: gameTime, phaseAt: gameTime, beat: 0 };
      open.activities[activity] = {
        id: activity,
        character,
        helpers,
        title,
        work,
        phase,
        supervised,
        ...times,
        ...(errand && { errand }),
      };
    },
    describe: ({ character, helpers, title }, { name }) =>
      `${listed([character, ...helpers].map(name))} ${withTitle(helpers.length > 0 ? "begin" : "begins", title)}.`,
  },
);

export const activityProgressed = tableEvent(
  "activity.progressed",
  (book) => ({ activity: id, character: id, title: v.string(), work: v.optional(book.work), ...phaseFields }),
  {
    evolve(open, { activity, work, phase, supervised, dueAt, endsAt }, { gameTime }) {
      amend(open.activities, activity, (before) => {
        const times = { dueAt, endsAt, phaseAt: gameTime, beat: before.beat + 1 };
        return { work: work ?? before.work, phase, supervised, ...times };
      });
      delete open.paused[activity];
    },
    evolveSecret(secret, { activity }) {
      delete secret.dueAt[activity];
      delete secret.dueIn[activity];
    },
    describe: ({ character, title, phase }, { name }) => `${title} (${name(character)}). ${phase}.`,
  },
);

/** The work has changed within its phase. The events beside it tell how. */
export const activityUpdated = tableEvent("activity.updated", (book) => ({ activity: id, work: book.work }), {
  evolve: (open, { activity, work }) => amend(open.activities, activity, () => ({ work })),
});

export const activityTimed = refereeEvent(
  "activity.timed",
  { activity: id, dueAt: integer },
  {
    evolveSecret(secret, { activity, dueAt }) {
      secret.dueAt[activity] = dueAt;
    },
    describe: ({ dueAt }, { moment }) => `It will end on ${moment(dueAt)}.`,
  },
);

export const activityFinished = tableEvent(
  "activity.finished",
  {
    activity: id,
    character: id,
    title: v.string(),
    outcome: v.picklist(["success", "failure", "interrupted"]),
    summary: v.string(),
    /** It failed only in that it isn't there yet, and has brought success nearer. */
    headway: v.optional(v.literal(true)),
  },
  {
    evolve(open, { activity }) {
      delete open.activities[activity];
      delete open.paused[activity];
    },
    evolveSecret(secret, { activity }) {
      delete secret.dueAt[activity];
      delete secret.dueIn[activity];
      delete secret.inHand[activity];
    },
    describe({ character, title, outcome, summary, headway }, { name }) {
      const verb = { success: "succeeds", failure: headway ? "makes headway" : "fails", interrupted: "breaks off" }[
        outcome
      ];
      return `${name(character)} ${withTitle(verb, title, outcome === "interrupted" ? "" : "at")}. ${summary}`.trim();
    },
    news: "finished",
  },
);

interface Beginning<K extends Kinds> extends Phase {
  character: string;
  helpers?: string[];
  title: string;
  work: K["work"];
  errand?: string;
}

export function startActivity<K extends Kinds>(step: Step<K>, beginning: Beginning<K>): string {
  const activity = step.newId("activity");
  step.emit(activityStarted, { activity, helpers: [], ...beginning });
  return activity;
}

export function progress<K extends Kinds>(
  step: Step<K>,
  activity: Activity<K>,
  next: Phase & { work?: K["work"] },
): void {
  step.emit(activityProgressed, {
    activity: activity.id,
    character: activity.character,
    title: activity.title,
    ...next,
  });
}

export function finish(
  step: Step,
  { id, character, title }: Activity,
  outcome: Outcome,
  summary: string,
  headway?: true,
): void {
  step.emit(activityFinished, { activity: id, character, title, outcome, summary, ...(headway && { headway }) });
}

export function supervisedBy(open: Open, character: string): Activity | undefined {
  return Object.values(open.activities).find(
    (activity) => activity.supervised && (activity.character === character || activity.helpers.includes(character)),
  );
}

export function refuseAway(name: string): Refusal {
  return refuseForNow("character-away", `${name} is away from the laboratory.`);
}

/** A character does one piece of supervised work at a time. */
export function checkFree(open: Open, character: string): Verdict {
  const { name } = must(open.characters, character);
  if (find(open.away, character)) return refuseAway(name);
  const work = supervisedBy(open, character);
  if (work)
    return refuseForNow(
      "character-busy",
      `${name} ${withTitle("is busy", work.title, /^An? /.test(work.title) ? "with" : "")}. Wait for that work, or give it up.`,
    );
  return Object.values(open.waits).some((wait) => wait.character === character)
    ? refuseForNow("roll-awaited", `${name} has a roll to make first.`)
    : undefined;
}

/** A player's own characters always help each other. */
function isWilling(open: Open, lead: unknown, helper: string): boolean {
  const { willHelp, seat } = must(open.characters, helper);
  return willHelp || seat === find(open.characters, String(lead))?.seat;
}

/** Those whom the character of this form may draw into their work. */
export function willingHelpers(open: Open, draft: Draft): Option<string>[] {
  return otherAlchemists(open, draft).filter(({ value }) => isWilling(open, draft.character, value));
}

export function checkHelper(open: Open, lead: string, helper: string): Verdict {
  const other = find(open.characters, helper);
  if (!other || other.retired || other.companion) return refuse("unknown-character", "That helper is not in this lab.");
  if (helper === lead) return refuse("own-helper", `${other.name} can't be their own helper. Choose someone else.`);
  if (!isWilling(open, lead, helper)) {
    return refuse(
      "helper-unwilling",
      `${other.name} hasn't offered to help. Their player can allow it on their sheet.`,
    );
  }
  return checkFree(open, helper);
}

export const WHO_HELPS = "Another player's character is listed once they tick “Will help others” on their sheet.";
