import { term } from "../../client/terms.ts";

// biome-ignore format: a term a line
export const terms = [
  term(["skill slot", "skill slots"], "A step of training in alchemy. Each one adds to the chance that a brew succeeds."),
  term("talent", "Intellect plus Insight. Each level of recipe needs a certain talent, and falling short lowers the chance."),
  term(["discovery", "discoveries"], "A lucky find while brewing. It improves one effect of that recipe for good, and can be taught."),
  term(["fizzle", "fizzles"], "A failed brew. Its time and ingredients are lost."),
];
