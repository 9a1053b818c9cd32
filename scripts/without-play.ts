import { type Plugin, Visitor } from "vite";

/** The functions of a rulebook that roll dice or make events. Only the server plays; a page judges, forecasts and folds. */
const PLAY = new Set(["resolve", "fire", "onDue", "onInterrupt", "onTaken", "lose", "starter"]);
const REFUSAL = '() => { throw new Error("Only the server plays") }';

/** Leaves them out of the site, and with them all that only they call: about a third of a rulebook. */
export function withoutPlay(): Plugin {
  return {
    name: "athanor:without-play",
    apply: "build",
    enforce: "post",
    applyToEnvironment: ({ name }) => name === "client",
    transform: {
      filter: { id: /\/core\/(engine|features|rulebooks)\/.*\.ts$/ },
      handler(code) {
        const cuts: { start: number; end: number; name: string }[] = [];
        new Visitor({
          ObjectExpression({ properties }) {
            for (const property of properties) {
              const name = property.type === "Property" && property.key.type === "Identifier" ? property.key.name : "";
              if (PLAY.has(name)) cuts.push({ start: property.start, end: property.end, name });
            }
          },
        }).visit(this.parse(code));
        return cuts
          .sort((a, b) => b.start - a.start)
          .reduce((rest, { start, end, name }) => `${rest.slice(0, start)}${name}: ${REFUSAL}${rest.slice(end)}`, code);
      },
    },
  };
}
