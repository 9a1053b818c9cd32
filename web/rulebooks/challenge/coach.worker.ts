import { type Advice, Coach } from "../../../core/rulebooks/challenge/coach/coach.ts";
import type { Situation } from "../../../core/rulebooks/challenge/coach/situation.ts";

export interface Question {
  ticket: number;
  situation: Situation;
}

/** With neither `done` nor `advice`, the game was too large. */
export interface Reply {
  ticket: number;
  done?: number;
  advice?: Advice;
}

const coach = new Coach();
const reply = (message: Reply): void => postMessage(message);

addEventListener("message", ({ data: { ticket, situation } }: MessageEvent<Question>) => {
  reply({ ticket, advice: coach.advise(situation, (done) => reply({ ticket, done })) });
});
