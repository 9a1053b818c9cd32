import { term } from "../../client/terms.ts";

// biome-ignore format: a term a line
export const terms = [
  term(["opus", "opera"], "A procedure that an alchemist has written down. Following it gives the same result again. Several are called opera."),
  term("rating", "How well an opus is worked out. It is added to the chance of following it, and helps to avert a disaster."),
  term("Alchemy check", "The roll that decides whether work succeeds: a d20, at or under a target made of skill, laboratory and help."),
  term("Disaster check", "A save against Magical Devices at the end of every piece of work. It decides how much of the laboratory is broken."),
  term("Loyalty check", "A secret roll for each apprentice after a success. One who fails it may run off with an opus or equipment."),
  term("collaborator", "A second alchemist who joins the work, and adds some of their skill to its chance."),
  term(["transmutation", "transmutes"], "A change of one substance into another, up or down the chart that runs from clay to platinum."),
  term("unobtanium", "Whatever lies beyond platinum on the chart of substances. It can't be bought, and the referee names and prices it."),
  term("slug", "The worthless sludge that lies below clay on the chart of substances."),
];
