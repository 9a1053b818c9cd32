import type { ComponentChildren } from "preact";
import { lookOf } from "../../art/looks.ts";
import { Room } from "../../art/room.tsx";
import type { Contents, Place, Scene } from "../../art/scene.ts";

// biome-ignore format: a shelf
const GOODS = ["Healing draught", "Feverfew leaves", "Embercap", "Frost oil", "Troll salve", "Sea quartz", "Sulfur", "Thunder bomb", "Sleep sand", "Wyvern bone", "Ruby"];

const place = (contents: Contents, owner?: string): Place => ({ contents, owner, label: "" });
const brewing = (name: string): Contents => ({ state: "running", tint: lookOf(name).tint });

const SCENE: Scene = {
  worth: "comfortable",
  season: "autumn",
  night: false,
  books: 14,
  goods: GOODS.map((name) => lookOf(name)),
  places: [
    place({ state: "sealed" }, "Maerwen"),
    place(brewing("Healing draught"), "Odo"),
    place(brewing("Frost oil"), "Brannoch"),
    place({ state: "secret" }, "Issibet"),
    place({ state: "empty" }),
  ],
  crated: 0,
  fire: true,
  scorched: false,
};

/** A picture of a busy laboratory, for someone who has none yet. */
export function Showroom(): ComponentChildren {
  return (
    <Room
      scene={SCENE}
      description="An alchemists' laboratory. The furnace is lit, flasks bubble on the bench, and one waits under a wax seal."
    />
  );
}
