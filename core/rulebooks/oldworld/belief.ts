import { id, integer } from "../../forms/field.ts";
import { amend, find, must } from "../../state/register.ts";
import {
  type Details,
  type Hearsay,
  hearsay,
  type Nature,
  nature,
  type OldOpen,
  type OldSecret,
  type OldStep,
  type Page,
  pairOf,
  refereeEvent,
  type Terms,
  tableEvent,
} from "./types.ts";

// What the table takes a substance for. A truth and a lie are told by the same functions.

export function termsIn({ priceCp, level, dc, testSubject }: Details): Terms {
  return { priceCp, level, dc, testSubject };
}

// Ruling: a name, an effect and the terms of a study. It is no page, so it has no note and nobody can craft from it.
function hearsayOf({ name, details }: Page): Hearsay {
  return { name, effect: details.effect, kind: details.kind, exotic: details.exotic, terms: termsIn(details) };
}

/** The item of a belief, as the table knows it. */
export function itemIn(open: OldOpen, believed: string | null | undefined): Hearsay | undefined {
  const page = find(open.recipes, believed);
  return page ? hearsayOf(page) : find(open.rules.hearsay, believed);
}

export const nameOf = ({ name }: Hearsay): string => name ?? "a poison of no common sort";

/** The recipe that a belief stands for. */
export const meantBy = (secret: OldSecret, believed: string | null): string | null =>
  find(secret.rules.unnamed, believed) ?? believed;

const heard = tableEvent(
  "oldworld.heard",
  { item: id, hearsay },
  {
    evolve({ rules }, { item, hearsay }) {
      rules.hearsay[item] = hearsay;
    },
  },
);

const nameWithheld = refereeEvent(
  "oldworld.nameWithheld",
  { item: id, recipe: id },
  {
    evolveSecret({ rules }, { item, recipe }) {
      rules.unnamed[item] = recipe;
    },
  },
);

export function keepAsHearsay(step: OldStep, page: Page): void {
  step.emit(heard, { item: page.id, hearsay: hearsayOf(page) });
}

/** Gives the belief. A page that is hidden or struck out stays so. */
export function tellOf(step: OldStep, page: Page): string {
  if (!find(step.sofar.open.recipes, page.id)) keepAsHearsay(step, page);
  return page.id;
}

/** The belief has an id of its own, for the page's would name it. */
export function tellWithoutName(step: OldStep, page: Page): string {
  const { unnamed } = step.sofar.secret.rules;
  const item = Object.keys(unnamed).find((item) => unnamed[item] === page.id) ?? step.newId("item");
  step.emit(nameWithheld, { item, recipe: page.id });
  step.emit(heard, { item, hearsay: { ...hearsayOf(page), name: null } });
  return item;
}

export const tastedKnowingly = tableEvent(
  "oldworld.tasted",
  { character: id, recipe: id },
  {
    evolve({ rules }, { character, recipe }) {
      rules.tasted[pairOf(character, recipe)] = true;
    },
  },
);

const believed = tableEvent(
  "oldworld.believed",
  { lot: id, nature, priceCp: integer },
  {
    evolve(open, { lot, nature, priceCp }) {
      amend(open.lots, lot, () => ({ nature, priceCp }));
      for (const study of Object.values(open.rules.studies)) {
        if (study.sample === lot) amend(open.rules.studies, study.id, () => ({ believed: nature.believed }));
      }
    },
  },
);

export function believe(step: OldStep, lot: string, changes: Partial<Nature>, priceCp?: number): void {
  const held = find(step.sofar.open.lots, lot);
  if (!held?.nature) return;
  const nature = { ...held.nature, ...changes };
  step.emit(believed, { lot, nature, priceCp: priceCp ?? held.priceCp });
  // Whoever has tasted it now knows what they tasted.
  for (const character of nature.tastedBy ?? [])
    if (changes.believed) step.emit(tastedKnowingly, { character, recipe: changes.believed });
}

const BY_ANALYSIS = "By analysis:";
const isByAnalysis = (remark: string): boolean => remark.startsWith(BY_ANALYSIS);

export function noteAnalysis(step: OldStep, lot: string, words: string): void {
  const others = find(step.sofar.open.lots, lot)?.nature?.remarks.filter((old) => !isByAnalysis(old)) ?? [];
  believe(step, lot, { remarks: [...others, `${BY_ANALYSIS} ${words}`] });
}

/** Gives the answer in words. Ruling: one that agrees with what was believed changes nothing. */
export function takeFor(step: OldStep, lot: string, believed: string, fault = ""): string {
  const { open } = step.sofar;
  const item = itemIn(open, believed) ?? must(open.rules.hearsay, believed);
  const answer = [`Identified as ${nameOf(item)}.`, fault || item.effect].filter(Boolean);
  const old = find(open.lots, lot)?.nature;
  if (old && old.standing !== "revealed" && (old.believed !== believed || (old.fault ?? "") !== fault)) {
    const changes = { believed, fault, remarks: [...answer, ...old.remarks.filter(isByAnalysis)] };
    // A batch keeps the price that it was made at.
    if (old.standing === "made") believe(step, lot, changes);
    else believe(step, lot, { ...changes, standing: "identified" }, fault ? 0 : item.terms.priceCp);
  }
  return answer.join(" ");
}

export const beliefEvents = [heard, nameWithheld, tastedKnowingly, believed];
