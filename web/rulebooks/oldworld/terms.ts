import { term } from "../../client/terms.ts";

// biome-ignore format: a term a line
export const terms = [
  term("DC", "Difficulty class: the total that a d20 and its bonus must reach."),
  term(["taking 10", "take 10"], "Working with care, and counting the d20 as a 10 without rolling it."),
  term(["rank", "ranks"], "A step of training in Alchemy. Nobody can make an item whose level is above their ranks."),
  term("Master Alchemist", "The feat that lets an alchemist do research, and roll for crafting instead of taking 10."),
  term(["deformulation", "deformulate"], "Working out a recipe from a sample: identify it, analyse it, craft a copy, and analyse the copy."),
  term(["reconstruction", "reconstruct"], "Working out a recipe with no sample, a week at a time, from what the item is known to do."),
  term("tractability", "How many weekly research checks an alchemist may make on one item. A better Alchemy bonus allows more."),
  term(["learning curve", "learning-curve"], "A die that is rolled after each good week of research. A new number is marked, and a marked one finds a component."),
  term(["component", "components"], "One special ingredient or condition of a recipe. Research must find them all."),
  term("exotic", "So seldom seen that it is harder to identify."),
  term(["flaw", "flawed"], "A hidden fault in a batch. It looks sound until someone identifies or analyses it rightly."),
  term("test subject", "A creature to try a dose on. Some items are harder to analyse without a suitable one."),
];
