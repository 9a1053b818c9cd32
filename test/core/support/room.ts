import type { Looks } from "../../../web/client/looks.ts";
import { looks as challenge } from "../../../web/rulebooks/challenge/looks.ts";
import { looks as forge } from "../../../web/rulebooks/forge/looks.ts";
import { looks as oldworld } from "../../../web/rulebooks/oldworld/looks.ts";
import { looks as opera } from "../../../web/rulebooks/opera/looks.ts";
import { blastsIn, type Sealed, sceneOf } from "../../../web/screens/room/scene.ts";
import type { TestLab } from "./lab.ts";

export const LOOKS = [challenge, forge, oldworld, opera] as Looks[];

/** From the referee's whole log, which is the most that any page draws it from. */
export function roomOf(lab: TestLab<any>, sealed: Sealed[] = []) {
  const looks = LOOKS.find(({ book }) => book.id === lab.book.id) ?? { book: lab.book };
  return sceneOf(looks, lab.open, { gameTime: lab.now, blasts: blastsIn(looks, lab.standing), sealed });
}
