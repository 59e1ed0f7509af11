import type pg from "pg";

const UNTRANSLATABLE = "22P05";
const INVALID_BYTES = "22021";

/** Says in plain words what the server says in bytes, if the error is about the database's encoding. */
export function encodingFault({ code, message }: pg.DatabaseError, encoding: string): string | undefined {
  if (encoding === "UTF8") return undefined;
  const bytes = Buffer.from((message.match(/\b0x[\da-f]{2}\b/g) ?? []).map(Number));
  if (code === UNTRANSLATABLE && new RegExp(`UTF8.*${encoding}`).test(message)) {
    const character = bytes.toString();
    const point = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    return `The database's encoding is ${encoding}, which has no "${character}" (U+${point}). Replace that character, or use a database in UTF8.`;
  }
  if (code === INVALID_BYTES && encoding === "SQL_ASCII" && bytes[0]) {
    return "The database's encoding is SQL_ASCII, and it holds text that is not UTF-8. Name the text's encoding in the query, as in convert_from(convert(convert_to(name, 'SQL_ASCII'), 'LATIN1', 'UTF8'), 'SQL_ASCII').";
  }
  return undefined;
}
