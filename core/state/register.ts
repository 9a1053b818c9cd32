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

/** The registers that will never change again, each with its list once that has been asked for. */
const sealed = new WeakMap<object, unknown[] | undefined>();

/** Promises that these registers won't be changed in place. A page's never are, but the server's always are. */
export function seal(registers: readonly unknown[]): void {
  for (const register of registers)
    if (typeof register === "object" && register !== null && !sealed.has(register)) sealed.set(register, undefined);
}

/** For a register that can hold thousands, as listing one is far slower than going through the list. */
export function entriesOf<T>(register: Record<string, T>): readonly T[];
export function entriesOf(register: Record<string, unknown>): readonly unknown[] {
  const entries = sealed.get(register) ?? Object.values(register);
  if (sealed.has(register)) sealed.set(register, entries);
  return entries;
}
