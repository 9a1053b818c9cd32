import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { settingsFields } from "../../../core/engine/rulebook.ts";
import { announce } from "../../../core/features/inbox/inbox.ts";
import { editLab, editSettings, renameLab } from "../../../core/features/lab/lab.ts";
import { rollChart } from "../../../core/features/mishaps/mishaps.ts";
import { addRepair } from "../../../core/features/repairs/repairs.ts";
import { describeValues } from "../../../core/forms/describe-values.ts";
import { useLab } from "../../client/lab.ts";
import { AskButton } from "../../forms/buttons.tsx";
import { Tick } from "../../forms/controls.tsx";
import { Facts } from "../../ui/facts.tsx";
import { secretsUncovered } from "../../ui/secret.tsx";
import { Section } from "../../ui/section.tsx";
import { Backup } from "./backup.tsx";
import { Channels } from "./channels.tsx";
import { ClockControls } from "./clock.tsx";
import { Inbox } from "./inbox.tsx";
import { Links, SaveYourLink } from "./links.tsx";
import { Seats } from "./seats.tsx";

function Settings(): ComponentChildren {
  const { book, open, formatter } = useLab();
  const figures = describeValues(book.lab.entries, open.lab, formatter);
  return (
    <Section title="Laboratory and settings" card>
      <Facts facts={[...figures, ...describeValues(settingsFields(book), open.settings, formatter)]} />
      <div class="buttons">
        {figures.length > 0 && <AskButton command={editLab.draft({ ...open.lab })} />}
        <AskButton
          command={editSettings.draft({ ...open.settings })}
          about="Work under way keeps the settings that it began with."
        />
        <AskButton command={renameLab.draft({ name: open.name })} />
      </div>
      <Tick
        checked={secretsUncovered.value}
        onChange={(uncovered) => {
          secretsUncovered.value = uncovered;
        }}
      >
        Nobody else can see my screen: leave secrets uncovered
      </Tick>
    </Section>
  );
}

export function Referee(): ComponentChildren {
  const { open, secret } = useLab().view;
  // What needs them comes first. Settled on arrival, so that no card moves under a finger.
  const [first] = useState(() => ({
    inbox: Object.keys(secret?.decisions ?? {}).length > 0,
    links: !Object.values(open.seats).some(({ role }) => role === "player"),
  }));
  return (
    <>
      <SaveYourLink />
      <div class="columns">
        {first.inbox && <Inbox />}
        {first.links && <Links />}
        <ClockControls />
        {!first.inbox && <Inbox />}
        <Section title="Step in" card>
          <div class="buttons">
            {[announce, rollChart, addRepair].map((kind) => (
              <AskButton key={kind.type} command={kind.draft()} />
            ))}
          </div>
        </Section>
        {!first.links && <Links />}
        <Seats />
        <Channels />
        <Settings />
        <Backup />
      </div>
    </>
  );
}
