import { facesFromSeed } from "../dice/faces.ts";
import type { Answer, LabSettings } from "./state.ts";
import type { Ask, DiceSource, Throw } from "./step.ts";

export interface Seeds {
  open: string;
  secret: string;
}

/** Whatever rolls when people don't. */
export type Roller = (ask: Ask) => readonly number[];

export function seededRoller(seeds: Seeds): Roller {
  return (ask) => facesFromSeed(ask.audience === "table" ? seeds.open : seeds.secret, ask, ask.sides);
}

/** Past this many in one step the server takes over, so that no run of re-rolls can hold the clock for ever. */
const MOST_ROLLS_BY_HAND = 100;

/** The roll that has just been entered; with no faces, the server is to make it. */
export interface Entry {
  request: string;
  audience: Ask["audience"];
  purpose: string;
  dice: string;
  faces?: readonly number[];
  overridden?: string;
  rest?: boolean;
}

function sameRoll(ask: Ask, other: Entry | Answer): boolean {
  return ask.audience === other.audience && ask.purpose === other.purpose && ask.dice === other.dice;
}

export function diceSource(
  mode: LabSettings["dice"],
  roller: Roller,
  answers: readonly Answer[],
  entry?: Entry,
): DiceSource {
  let unused = entry;
  return (ask, insist): Throw | undefined => {
    const answer = answers.find((made) => sameRoll(ask, made) && made.occurrence === ask.occurrence);
    if (answer) return { faces: answer.faces, source: "table", logged: true };
    if (unused && sameRoll(ask, unused)) {
      const { request, faces, overridden } = unused;
      unused = undefined;
      return faces
        ? { faces, source: "table", request, overridden }
        : { faces: roller(ask), source: "server", request };
    }
    const byHand = mode === "table-all" || (mode === "table" && ask.audience === "table");
    const madeInLane = answers.filter((made) => made.audience === ask.audience).length;
    return byHand && !insist && !entry?.rest && madeInLane < MOST_ROLLS_BY_HAND
      ? undefined
      : { faces: roller(ask), source: "server" };
  };
}
