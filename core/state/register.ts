/** `evolve` puts entries in and takes them out, but never changes one: it may share parts with an event. */
export type Register<T> = Record<string, Readonly<T>>;

/** Ids come from requests, and `constructor` must find nothing. */
export function find<T>(register: Record<string, T>, id: string | null | undefined): T | undefined {
  return typeof id === "string" && Object.hasOwn(register, id) ? register[id] : undefined;
}

/** For `resolve`, where `check` has already refused an unknown id. */
export function must<T>(register: Record<string, T>, id: string): T {
  const entry = find(register, id);
  if (entry === undefined) throw new Error("A checked id names nothing");
  return entry;
}

export function amend<T>(register: Register<T>, id: string, change: (entry: Readonly<T>) => Partial<T>): void {
  const entry = find(register, id);
  if (entry) register[id] = { ...entry, ...change(entry) };
}
