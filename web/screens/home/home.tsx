import type { ComponentChildren } from "preact";
import { Vessel } from "../../art/vessel.tsx";
import { Section } from "../../ui/section.tsx";
import { KnownLabs } from "./known-labs.tsx";
import { NewLab } from "./new-lab.tsx";
import { PasteLink } from "./paste-link.tsx";
import { Restore } from "./restore.tsx";

export function Home(): ComponentChildren {
  return (
    <main class="home">
      <header class="hero">
        <Vessel contents={{ state: "running", tint: "#cf4a3c" }} />
        <h1>Athanor</h1>
        <p>
          A shared laboratory for your table's alchemy: it rolls the dice, keeps the referee's secrets, and tells the
          group when the work is done.
        </p>
      </header>
      <KnownLabs />
      <Section title="Make a laboratory" card>
        <NewLab />
      </Section>
      <Section title="Been sent a link?" card>
        <PasteLink />
      </Section>
      <Section title="Bring one back from a file" card>
        <Restore />
      </Section>
    </main>
  );
}
