import type { ComponentChildren } from "preact";
import type { Lot } from "../../../core/features/stores/state.ts";
import { begin } from "../../../core/rulebooks/challenge/begin.ts";
import { cardDrawn } from "../../../core/rulebooks/challenge/cards.ts";
import { challenge } from "../../../core/rulebooks/challenge/index.ts";
import type { Challenge } from "../../../core/rulebooks/challenge/types.ts";
import { find } from "../../../core/state/register.ts";
import type { View } from "../../../core/state/state.ts";
import { counted } from "../../../core/text/words.ts";
import type { Pages } from "../../client/rulebook-pages.ts";
import { onDemand } from "../../ui/on-demand.tsx";
import { Secret } from "../../ui/secret.tsx";
import "./challenge.css";

const TINTS = ["#c9b27c", "#8fb04a", "#e07b2a", "#7a5cb0", "#c8384d"];

const tintAt = (intensity: number): string | undefined => TINTS[Math.max(0, Math.min(intensity, TINTS.length - 1))];

function Flaws({ secret, lot }: View<Challenge> & { lot: Lot<Challenge> }): ComponentChildren {
  if (!secret || !lot.nature) return null;
  const places = (find(secret.rules.flaws, lot.id) ?? []).filter((place) => place <= lot.units);
  // On every lot, or the cover itself would tell.
  return (
    <Secret label="Is it sound?">
      <p>{places.length > 0 ? `${counted(places.length, "unit")} will malfunction when used.` : "All of it is."}</p>
    </Secret>
  );
}

export const pages: Pages<Challenge> = {
  book: challenge,
  blurbs: {
    [begin.type]:
      "Intensity decides what you can make, and Quantity how many. Raise both before Time runs out, and keep Volatility and Cost down.",
  },
  mishapOccasion:
    "in place of the harm of a Minor, Destructive or Dangerous Explosion whose save is failed, and it ruins the challenge",
  figures: () => [],
  isExplosion: (event) => cardDrawn.is(event) && /explosion/i.test(event.title),
  tintOfWork: ({ work }) => tintAt(work.qualities.intensity),
  WorkDetails: onDemand(async () => (await import("./board.tsx")).Board),
  Grimoire: onDemand(async () => (await import("./grimoire.tsx")).Grimoire),
  LotDetails: Flaws,
  drawEvent: (event) =>
    cardDrawn.is(event) && (
      <div class={`fate ${event.tone}`}>
        <p class="kicker">
          {event.table} {event.total}
        </p>
        <b>{event.title}</b>
        <p>{event.text}</p>
      </div>
    ),
  tint: ({ nature }) => (nature ? tintAt(nature.intensity) : undefined),
  rules: async (open) => (await import("./rules.ts")).chaptersFor(open),
  demo: { name: "The Peacock's Tail", play: async (demoLab) => (await import("./demo.ts")).play(demoLab) },
};
