import { cardDrawn } from "../../../core/rulebooks/challenge/cards.ts";
import { challenge } from "../../../core/rulebooks/challenge/index.ts";
import type { Challenge } from "../../../core/rulebooks/challenge/types.ts";
import type { Looks } from "../../client/looks.ts";

const TINTS = ["#c9b27c", "#8fb04a", "#e07b2a", "#7a5cb0", "#c8384d"];

const tintAt = (intensity: number): string | undefined => TINTS[Math.max(0, Math.min(intensity, TINTS.length - 1))];

export const looks: Looks<Challenge> = {
  book: challenge,
  isExplosion: (event) => cardDrawn.is(event) && /explosion/i.test(event.title),
  tintOfWork: ({ work }) => tintAt(work.qualities.intensity),
  tint: ({ nature }) => (nature ? tintAt(nature.intensity) : undefined),
};
