import type { ComponentChildren, FunctionComponent } from "preact";
import { addCharacter } from "../../../core/features/characters/characters.ts";
import { advanceToNext } from "../../../core/features/clock/clock.ts";
import { useLab } from "../../client/lab.ts";
import { linkTo, pathTo } from "../../client/links.ts";
import { AskButton, SendButton } from "../../forms/buttons.tsx";
import { LinkCard } from "../../ui/link-card.tsx";
import { Fault } from "../../ui/on-demand.tsx";
import { Section } from "../../ui/section.tsx";
import { LinkToSave, useLinks } from "../referee/links.tsx";
import { type Progress, STEPS, type Step } from "./steps.ts";

function SaveLink(): ComponentChildren {
  return useLab().savedKey.unsaved ? <LinkToSave /> : <p>It is under the key at the top, if you need it again.</p>;
}

function Invite(): ComponentChildren {
  const { id } = useLab();
  const { value, fault } = useLinks();
  return (
    <>
      <p>Paste this to the group. Each player joins with their name and a few numbers from their sheet.</p>
      <Fault>{fault}</Fault>
      {value && <LinkCard label="Invitation" link={linkTo(id, value.keys.invite)} />}
    </>
  );
}

function AddCharacter(): ComponentChildren {
  return (
    <>
      <p>The players bring their own as they join. Add one yourself to try things out, or to play a hired alchemist.</p>
      <AskButton command={addCharacter.draft()} />
    </>
  );
}

function StartSomething(): ComponentChildren {
  return (
    <p>
      Once a character has something to make, press <b>Start work</b>. You see the chance, the cost and the worst case
      first. The players can do this for themselves.
    </p>
  );
}

function MoveClock(): ComponentChildren {
  const { id, open, view } = useLab();
  const timed =
    Object.values(open.activities).some(({ dueAt }) => dueAt !== null) ||
    Object.keys(view.secret?.dueAt ?? {}).length > 0;
  return (
    <>
      <p>
        Work ends only as time passes in the game. Move the clock when the party rests or travels, or leave it running
        between games.
      </p>
      <div class="buttons">
        {timed && <SendButton command={advanceToNext.build({})} />}
        <a class="button" href={pathTo(id, "referee")}>
          Go to the clock
        </a>
      </div>
    </>
  );
}

const PARTS: Record<Step, [title: string, Help: FunctionComponent]> = {
  link: ["Save your link", SaveLink],
  invite: ["Invite the table", Invite],
  character: ["Add a character", AddCharacter],
  work: ["Start something", StartSomething],
  clock: ["Move the clock", MoveClock],
};

export function RefereeSteps({ done, next }: Progress): ComponentChildren {
  return (
    <Section title="Your first steps" card>
      {/* Drawn afresh at each step, so that only the next one is unfolded. */}
      <ol class="steps" key={next}>
        {STEPS.map((step, index) => {
          const [title, Help] = PARTS[step];
          return (
            <li key={step} class={done[step] ? "done" : undefined} aria-current={step === next ? "step" : undefined}>
              <details name="step" open={step === next}>
                <summary>
                  <span class="numeral" aria-hidden="true">
                    {done[step] ? "✓" : index + 1}
                  </span>
                  <span class="grow">{title}</span>
                  {done[step] && <small>Done</small>}
                </summary>
                <div class="stack">
                  <Help />
                </div>
              </details>
            </li>
          );
        })}
      </ol>
    </Section>
  );
}
