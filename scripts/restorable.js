// Turns a backup's SQL into statements that D1 will take.
import { createReadStream } from "node:fs";

/** D1 takes 100,000 bytes in a statement. A character is at most four, and a quote is written twice. */
const LONGEST_STATEMENT_BYTES = 95_000;
const PIECE = /.{1,20000}/gsu;
const SHORT_TEXT = 1000;

/** It has nothing but the triggers. */
const TRIGGERS_MIGRATION = "0001_immutable_commits.sql";

/** A backup has these. The index comes after every row, so a file that has it wasn't cut short among them. */
const LANDMARKS = [/^CREATE TABLE (IF NOT EXISTS )?\W?labs\b/, /^CREATE UNIQUE INDEX \W?commits_id\b/];

export class NotABackup extends Error {}

/**
 * @param {string} file
 * @returns {AsyncGenerator<string>}
 */
async function* statementsIn(file) {
  let statement = "";
  let quoted = false;
  for await (const chunk of createReadStream(file, "utf8")) {
    for (const part of chunk.split(/(?<=[';])/)) {
      statement += part;
      if (part.endsWith("'")) quoted = !quoted;
      if (quoted || !part.endsWith(";")) continue;
      if (/^\s*CREATE TRIGGER/.test(statement) && !/END;$/.test(statement)) continue;
      yield statement.trim();
      statement = "";
    }
  }
  if (statement.trim()) throw new NotABackup();
}

/**
 * A row may be twenty times as long as a statement. So its long texts are first put together in a table of their own.
 * @param {string} insert
 * @returns {string[]}
 */
function inPieces(insert) {
  /** @type {string[]} */
  const steps = [];
  const short = insert.replace(/'[^']*(?:''[^']*)*'/g, (literal, /** @type {number} */ id) => {
    if (literal.length <= SHORT_TEXT) return literal;
    steps.push(`INSERT INTO restoring VALUES (${id}, '');`);
    for (const piece of literal.slice(1, -1).replaceAll("''", "'").match(PIECE) ?? []) {
      steps.push(`UPDATE restoring SET text = text || '${piece.replaceAll("'", "''")}' WHERE id = ${id};`);
    }
    return `(SELECT text FROM restoring WHERE id = ${id})`;
  });
  return [...steps, short, "DELETE FROM restoring;"];
}

/**
 * @param {string} file
 * @returns {AsyncGenerator<string>}
 */
export async function* restorable(file) {
  const unseen = new Set(LANDMARKS);
  yield "CREATE TABLE restoring (id INTEGER PRIMARY KEY, text TEXT NOT NULL);";
  for await (const statement of statementsIn(file)) {
    for (const landmark of unseen) if (landmark.test(statement)) unseen.delete(landmark);
    // D1 makes the transaction itself.
    if (/^(BEGIN|COMMIT|PRAGMA|CREATE TRIGGER)\b/.test(statement)) continue;
    yield* Buffer.byteLength(statement) > LONGEST_STATEMENT_BYTES ? inPieces(statement) : [statement];
  }
  if (unseen.size > 0) throw new NotABackup();
  yield "DROP TABLE restoring;";
  // Cloudflare has been known to split a trigger at the semicolon inside it. So the Worker is left to make them again.
  yield `DELETE FROM migrations WHERE name = '${TRIGGERS_MIGRATION}';`;
}
