import { type COLOURS, SHAPES } from "../../core/features/catalogue/looks.ts";

export type Shape = (typeof SHAPES)[number];

/** How a kind of goods is drawn. */
export interface Look {
  shape: Shape;
  tint: string;
}

export const TINTS: Record<(typeof COLOURS)[number], string> = {
  red: "#cf4a3c",
  orange: "#c26a3a",
  yellow: "#e5ad2f",
  green: "#7f9c3a",
  teal: "#3fa392",
  blue: "#4c8fc9",
  purple: "#8a63b8",
  pink: "#dd8296",
  brown: "#b98b55",
  white: "#e6dabd",
  silver: "#b8c2cc",
  black: "#5f636b",
};

/** For what nobody at the table has identified. */
export const CLOUDED = "#8d867c";

// The words that a name may end in. In “Dragon bone powder” it is the last that says what the thing is.
// biome-ignore format: a table
const SHAPE_WORDS: Record<Shape, string> = {
  vial: "vial oil acid poison venom essence tincture extract ink perfume antitoxin antidote blood tear dew ichor spirit turpentine drop vitriol spittle bile courtesy lockrot",
  flask: "flask potion draught elixir philtre brew tonic cordial water wine fire bottle bottled drinkable quicksilver mercury tea gas breath bite lamp remedy",
  jar: "jar salve balm ointment unguent paste glue grease honey wax resin tar pitch fat tallow clay slime pot eye soap mucus marrow gall gill worm",
  pouch: "pouch bag sack sand seed spice bean berry berries nut wool silk kit hair whisker feather down taper",
  herb: "herb forage leaf leaves wort weed moss flower blossom petal bane fern sage mint thyme nettle shade lichen grass vine rose lily thistle poppy saffron asphodel eyebright knitbone feverfew",
  root: "root mandrake bark tuber ginseng ginger bulb twig wood stick oak",
  mushroom: "mushroom cap fungus toadstool spore morel truffle mould mold",
  crystal: "crystal quartz shard glass ice alum amber stone ite cinnabar plumbago unobtanium",
  ingot: "ingot bar iron copper tin lead silver gold zinc platinum electrum steel bronze brass ore slug",
  powder: "powder powdered ground dust ash salt sulfur sulphur brimstone chalk soot charcoal potash saltpeter saltpetre flour arsenic lime pollen earth",
  scroll: "scroll recipe note page paper parchment vellum book map letter",
  bone: "bone tooth teeth fang claw horn tusk skull scale shell ivory",
  gem: "gem ruby emerald sapphire diamond pearl opal jade spinel jewel garnet topaz",
  bomb: "bomb grenade cracker thunderstone firework hellfire",
};

/** These say what a thing is from the front of its name, as in “Drinkable gold”. */
const STATES = ["bottled", "drinkable", "powdered", "ground"];

// Words anywhere in a name that tell its colour. A name with none is given one by its letters.
// biome-ignore format: a table
const TINT_WORDS: Record<keyof typeof TINTS, string> = {
  red: "red crimson scarlet heal cure blood ruby garnet cinnabar yew hellfire",
  orange: "orange fire flame ember copper amber bronze rust salamander phoenix saffron lockrot",
  yellow: "yellow gold sulfur sulphur brimstone honey sun brass bees electrum turpentine glowworm lightning",
  green: "green acid venom poison emerald jade moss marsh fern vitriol stitchwort",
  teal: "sea troll foxfire",
  blue: "blue frost cold water sapphire storm",
  purple: "purple violet night dream sleep thistle",
  pink: "pink rose love",
  brown: "brown clay bark oak oakhide tea toad earth owl lynx",
  white: "white bone salt chalk pearl ivory alum swan feather potash arsenic",
  silver: "silver moon tin zinc platinum quicksilver mercury mirror glass grey gray fog fogpot steel",
  black: "black soot coal charcoal iron lead smoke shadow plumbago ink widow slug",
};

const SHAPES_BY_ENDING = SHAPES.flatMap((shape) => SHAPE_WORDS[shape].split(" ").map((ending) => ({ ending, shape })))
  // So that “thunderstone” is found before “stone”.
  .sort((a, b) => b.ending.length - a.ending.length);

const { red, orange, yellow, green, teal, blue, purple, pink, brown, white } = TINTS;
const BRIGHT = [red, orange, yellow, green, teal, blue, purple, pink];
const NATURAL: Partial<Record<Shape, string>> = { herb: green, root: brown, bone: white, bomb: TINTS.black };

/** The same text always gives the same choice. */
export function chosenBy<T>(text: string, choices: readonly T[]): T | undefined {
  const hash = [...text].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 1_000_003, 0);
  return choices[hash % choices.length];
}

function shapeOf(word: string): Shape | undefined {
  // A colour says nothing of shape, though “white” ends as a mineral does.
  if (word === "white") return undefined;
  const singular = word.replace(/s$/, "");
  return SHAPES_BY_ENDING.find(({ ending }) => word.endsWith(ending) || singular.endsWith(ending))?.shape;
}

/** A short word must be whole, or a tincture would be tin and a tear would be tea. */
const begins = (word: string, start: string): boolean => (start.length > 3 ? word.startsWith(start) : word === start);

function tintOf(word: string): string | undefined {
  const entries = Object.entries(TINT_WORDS);
  const name = entries.find(([, starts]) => starts.split(" ").some((start) => begins(word, start)))?.[0];
  return Object.entries(TINTS).find(([tint]) => tint === name)?.[1];
}

/** Guessed from the name that the table knows a thing by, so it can give nothing away. */
export function lookOf(name: string, usual: Shape = "flask"): Look {
  const words: string[] = name.toLowerCase().match(/\p{L}+/gu) ?? [];
  // In “Oil of dragon bone” the thing is what comes before “of”.
  const head = words.includes("of") ? words.slice(0, words.indexOf("of")) : words;
  const shape =
    [...head.filter((word) => STATES.includes(word)), ...head.toReversed(), ...words].map(shapeOf).find(Boolean) ??
    usual;
  return { shape, tint: words.map(tintOf).find(Boolean) ?? NATURAL[shape] ?? chosenBy(words.join(), BRIGHT) ?? red };
}
