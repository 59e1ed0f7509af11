/**
 * The fields in the text of an array, a range or a row, without their quotes. Each of `separators` ends one, unless it
 * is in quotes. A field with nothing in it is null.
 */
export function fieldsOf(text: string, separators: string): (string | null)[] {
  const fields: (string | null)[] = [];
  let field: string | null = null;
  let inQuotes = false;
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === "\\" || (inQuotes && text.startsWith('""', at))) field = (field ?? "") + text.charAt(++at);
    else if (character === '"') [field, inQuotes] = [field ?? "", !inQuotes];
    else if (inQuotes || !separators.includes(character)) field = (field ?? "") + character;
    else {
      fields.push(field);
      field = null;
    }
  }
  return [...fields, field];
}
