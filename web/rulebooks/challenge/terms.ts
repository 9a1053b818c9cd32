import { term } from "../../client/terms.ts";

// biome-ignore format: a term a line
export const terms = [
  term("Nigredo", "The blackening: the action that raises Intensity, so that stronger items can be made."),
  term("Albedo", "The whitening: the action that lowers Volatility. It is slow, and adds to the Cost."),
  term("Citrinitas", "The yellowing: the action that raises Quantity, so that more items can be made. It adds to the Cost."),
  term("Rubedo", "The reddening: the last action. After it you choose what to make, pay the bill, and face any Volatility that is left."),
  term("Intensity", "How strong the mixture is. Each item needs a certain Intensity before it can be made."),
  term("Quantity", "How much of the mixture there is. Each point makes one item."),
  term("Volatility", "How unstable the mixture is. It worsens every Fate roll, and what is left at the end brings fumes and explosions."),
  term("Cost", "How wasteful the work has been. Each point adds a tenth of the items' price to the bill."),
  term("Time", "The points that a challenge has to spend on actions. When they run out, only Rubedo is left."),
  term("Fate", "The roll after each action that brings a stroke of luck, good or bad. Volatility is added, and high is mostly bad."),
  term(["end-step modifier", "end-step modifiers"], "A bonus or drawback from a formula, laboratory, assistant or rare material. It is applied when Rubedo begins."),
  term(["formula", "formulas"], "A recipe. Anyone can make the basic items, and every other item needs its formula."),
  term("DC", "Difficulty class: the total that a d20 and its bonus must reach."),
];
