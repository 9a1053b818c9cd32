import type { Definitions } from "../../engine/feature.ts";
import { reportDamage } from "../../features/conditions/conditions.ts";
import { id, name, whole, withDefault } from "../../forms/field.ts";
import { refuse, type Verdict } from "../../forms/refusal.ts";
import { must } from "../../state/register.ts";
import type { Command } from "../../state/state.ts";
import { counted } from "../../text/words.ts";
import { RADIOACTIVE, SHARD_DAMAGE, SHATTERING } from "./model/results.ts";
import { command, DEFAULT_SAVE_BREATH, type Opera, type OperaLot, type OperaOpen } from "./model/types.ts";

// Products do their harm out in the world, to anyone at all, so the referee names the victim and the save.

const MAX_SAVES = 100;

function is({ nature }: OperaLot, adjective: string): boolean {
  return nature?.properties.some((property) => property.adjective === adjective) ?? false;
}

function checkIs(open: OperaOpen, lot: string, adjective: string): Verdict {
  return is(must(open.lots, lot), adjective) ? undefined : refuse("harmless", `That is not ${adjective}.`);
}

export const shatter = command(
  "opera.shatter",
  {
    lot: id,
    victim: name({ label: "Who is within 5 feet", help: "One at a time. Discard what was broken afterwards." }),
    save: whole(1, 30, { label: "Their save against Breath" }),
  },
  {
    title: "Roll for shards",
    refereeOnly: true,
    check: (open, { lot }) => checkIs(open, lot, SHATTERING),
    resolve(step, { lot, victim, save }) {
      const shards = `shards of ${must(step.open.lots, lot).name}`;
      if (step.roll(`Breath save: ${victim}`, "1d20") >= save) reportDamage(step, victim, 0, `${shards}, saved`);
      else reportDamage(step, victim, step.roll("Shard damage", SHARD_DAMAGE), shards);
    },
  },
);

export const irradiate = command(
  "opera.irradiate",
  {
    lot: id,
    victim: name({ label: "Who is near it" }),
    save: whole(1, 30, { label: "Their save against Poison" }),
    times: withDefault(
      whole(1, MAX_SAVES, { label: "Saves to make", help: "Its description says how often one is due." }),
      1,
    ),
  },
  {
    title: "Roll for radiation",
    refereeOnly: true,
    check: (open, { lot }) => checkIs(open, lot, RADIOACTIVE),
    resolve(step, { lot, victim, save, times }) {
      const rolls = Array.from({ length: times }, () => step.roll(`Poison save: ${victim}`, "1d20"));
      const failed = rolls.filter((roll) => roll < save).length;
      const source = must(step.open.lots, lot).name;
      reportDamage(step, victim, failed, `${source}, ${failed} of ${counted(times, "save")} failed`);
    },
  },
);

export function hazardsOf(lot: OperaLot): Command[] {
  return [
    ...(is(lot, SHATTERING) ? [shatter.draft({ lot: lot.id, save: DEFAULT_SAVE_BREATH })] : []),
    ...(is(lot, RADIOACTIVE) ? [irradiate.draft({ lot: lot.id })] : []),
  ];
}

export const hazards: Definitions<Opera> = { commands: [shatter, irradiate], events: [] };
