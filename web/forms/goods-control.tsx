import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Draft } from "../../core/forms/field.ts";
import type { Coinage } from "../../core/text/money.ts";
import { type Control, MoneyControl, NameControl, NumberControl } from "./controls.tsx";
import { draftOf } from "./draft.ts";

/** A list of ingredients, which always has an empty line at its end to type the next into. */
export function GoodsControl({ wiring, value, onChange, coinage }: Control & { coinage: Coinage }): ComponentChildren {
  const [lines, setLines] = useState<Draft[]>(Array.isArray(value) ? value.map(draftOf) : []);
  function cell(index: number, key: string, label: string, placeholder: string): Control {
    return {
      wiring: {
        ...wiring,
        id: `${wiring.id}-${index}-${key}`,
        placeholder,
        "aria-label": `Ingredient ${index + 1}: ${label}`,
      },
      value: lines[index]?.[key] ?? undefined,
      onChange(typed) {
        const next = Object.assign([...lines], { [index]: { ...lines[index], [key]: typed } });
        setLines(next);
        onChange(next.filter(({ name }) => name !== undefined));
      },
    };
  }
  return [...lines, {}].map((_, index) => (
    <div key={index} class="goods">
      <NumberControl {...cell(index, "units", "units", "1")} min={1} whole />
      <NameControl {...cell(index, "name", "name", "Name")} />
      <MoneyControl {...cell(index, "priceCp", "price of each", "Price")} coinage={coinage} />
    </div>
  ));
}
