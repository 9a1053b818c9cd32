import { decodeHTML } from "entities";
import { nestsTooDeep } from "../../forms/nesting.ts";
import { clipped } from "../../text/words.ts";
import { Unreadable } from "./limits.ts";

/** One row of a file, numbered as a spreadsheet or an editor numbers it. */
export interface Line {
  row: number;
  cells: string[];
}

/** A chat puts a fence round what is pasted in it. Without that, each line still has its number. */
export const withPlainEnds = (file: string): string =>
  file
    .replace(/^\uFEFF/, "")
    .replace(/\r{1,2}\n|\r/g, "\n")
    .replace(/^```\w*(\n.*\n)```\s*$/s, "$1");

export const tidied = (text: string): string =>
  text
    .normalize("NFC")
    .replaceAll("\u00A0", " ")
    .replace(/[\u200B\uFEFF]/g, "")
    .trim();

export const onOneLine = (text: string): string =>
  tidied(text)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();

/** Without case, accents, spaces or punctuation. */
export function bare(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export const quoted = (text: string): string => `“${clipped(text, 40)}”`;

/** It is only ever shown as text, so this is for the reader's sake and is no guard. */
export function withoutTags(html: string): string {
  return decodeHTML(html.replace(/<\/?(br|p|li|div|tr|h\d)\b[^<>]*>/gi, "\n").replace(/<\/?[a-z][^<>]*>/gi, ""));
}

/** Undefined for a file that doesn't begin as JSON does. */
export function jsonIn(text: string): object | undefined {
  if (!/^\s*(\{\s*["}]|\[\s*[[{"\]])/.test(text) || /^\s*\[\[[^"{\s]/.test(text)) return undefined;
  let json: object;
  try {
    json = JSON.parse(text);
  } catch (fault) {
    throw new Unreadable(
      `That file begins as JSON does, but is cut short or damaged. ${String(fault)
        .replace(/^SyntaxError: /, "")
        .slice(0, 150)}.`,
    );
  }
  if (nestsTooDeep(json)) throw new Unreadable("That JSON is nested too deep.");
  return json;
}

/** A heading, or a mark in a cell, that says that something is for the referee alone. */
export const SECRET_WORDS = /(?<![a-z])(secrets?|hidden|hide|[gd]m|referee|spoilers?|private)(?![a-z])/i;
