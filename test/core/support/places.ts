/** Every place in a JSON value, at any depth, as its owner and its key. */
export function placesIn(value: any): [any, string][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}
