type Parts = Record<string, unknown>;

const isParts = (value: unknown): value is Parts => typeof value === "object" && value !== null;

function isAlike(a: unknown, b: unknown): boolean {
  if (a === b || !isParts(a) || !isParts(b)) return a === b;
  const [keys, others] = [Object.keys(a), Object.keys(b)];
  return keys.length === others.length && keys.every((key, place) => key === others[place] && a[key] === b[key]);
}

/** The parts that hold registers. A register's own entries are never changed, so no copy need go deeper. */
export const HOLDERS = ["open", "secret", "rules"];

/** Stands in for `original`, and copies each of its parts when that is first reached for. */
export function copyOnUse<T extends object>(original: T): { draft: T; finish(): T } {
  const copy = { ...original };
  const used = new Map<string, { draft: object; finish(): object }>();
  function copyOf(key: string, part: Parts): { draft: object; finish(): object } {
    if (HOLDERS.includes(key)) return copyOnUse(part);
    const draft = Array.isArray(part) ? [...part] : { ...part };
    return { draft, finish: () => (isAlike(draft, part) ? part : draft) };
  }
  return {
    draft: new Proxy(copy, {
      get(_copy, key: string) {
        const part: unknown = Reflect.get(copy, key);
        if (!isParts(part) || part === used.get(key)?.draft) return part;
        const use = copyOf(key, part);
        used.set(key, use);
        Reflect.set(copy, key, use.draft);
        return use.draft;
      },
    }),
    finish() {
      for (const [key, { draft, finish }] of used)
        if (Reflect.get(copy, key) === draft) Reflect.set(copy, key, finish());
      return isAlike(copy, original) ? original : copy;
    },
  };
}
