// The locales are fixed, because these words go into the log. British lists have no comma before the "and".
const numbers = new Intl.NumberFormat("en", { signDisplay: "negative" });
const lists = new Intl.ListFormat("en-GB");

export const formatNumber = (value: number): string => numbers.format(value);

export const listed = (items: readonly string[]): string => lists.format(items);

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(count)} ${count === 1 ? noun : plural}`;
}

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function uncapitalised(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}

export const withFullStop = (text: string): string => (/(^|[.!?…”])$/.test(text) ? text : `${text}.`);

/** Puts a title such as "Brewing tea" or "A lesson" into a sentence. One of any other form follows a colon. */
export function withTitle(verb: string, title: string, link = ""): string {
  if (!/^(An?|\w+ing) /.test(title)) return `${verb}: ${title}`;
  return `${verb}${link && ` ${link}`} ${uncapitalised(title)}`;
}

/** Two names that people would call the same. */
export function nameKey(name: string): string {
  return name.normalize("NFC").toLowerCase().replace(/\s+/g, " ").replaceAll("’", "'").trim();
}

/** Of a list of mistakes, which may run to thousands. */
export function firstFew(sentences: readonly string[], most = 10): string {
  const rest = sentences.length > most ? [`And ${formatNumber(sentences.length - most)} more.`] : [];
  return [...sentences.slice(0, most), ...rest].join(" ");
}

export const clipped = (text: string, most: number): string => (text.length > most ? `${text.slice(0, most)}…` : text);
