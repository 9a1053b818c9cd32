export function pathTo(lab: string, screen = ""): string {
  return `/lab/${lab}${screen && `/${screen}`}`;
}

/** The key is in the fragment, which a browser never sends to any server. */
export function linkTo(lab: string, key: string): string {
  return `${location.origin}${pathTo(lab)}#key=${key}`;
}

export function keyIn(fragment: string): string | undefined {
  return /^#key=([0-9a-z]+)/.exec(fragment)?.[1];
}

/** Finds a link in whatever was pasted with it. */
export function readLink(text: string): { origin: string; lab: string; key: string } | undefined {
  const [, origin, lab, key] = /(https?:\/\/[^/\s]+)\/lab\/(\w+)[^#\s]*#key=([0-9a-z]+)/.exec(text) ?? [];
  return origin && lab && key ? { origin, lab, key } : undefined;
}
