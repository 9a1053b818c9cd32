import type { ComponentChildren } from "preact";
import { useListings } from "../../client/listings.ts";
import { Fold } from "../../ui/fold.tsx";
import { Section } from "../../ui/section.tsx";
import { KnownLabs } from "./known-labs.tsx";
import { NewLab } from "./new-lab.tsx";
import { PasteLink } from "./paste-link.tsx";
import { Restore } from "./restore.tsx";
import { Showroom } from "./showroom.tsx";
import { TryDemo } from "./try-demo.tsx";

export function Home(): ComponentChildren {
  const [first] = useListings();
  return (
    <main class="home">
      <header class="hero">
        <hgroup>
          <h1>Athanor</h1>
          <p>A laboratory for your table's alchemists</p>
        </hgroup>
        <Showroom />
        <div class="stack">
          <p>
            Players start a brew from their phones between games. Athanor rolls the dice, keeps the referee's secrets,
            and tells the table when the work is done.
          </p>
          <TryDemo look="primary" load={first.load}>
            Try it
          </TryDemo>
          <small>No account is needed, and a flask is waiting.</small>
        </div>
      </header>
      <KnownLabs />
      <Section title="Make a laboratory" card>
        <NewLab />
      </Section>
      <Fold title="Been sent a link?" hint="Paste it here to go to your table">
        <PasteLink />
      </Fold>
      <Fold title="Bring one back from a file" hint="For a laboratory that its referee downloaded">
        <Restore />
      </Fold>
    </main>
  );
}
