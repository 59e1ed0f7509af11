const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Undefined if it is not JSON. A number that JavaScript would round to another integer is given as its text. */
export function parseExactJson(text: string): unknown {
  try {
    JSON.parse(text);
  } catch {
    return undefined;
  }
  return JSON.parse(
    text.replace(STRING_OR_NUMBER, (token) =>
      Math.abs(Number(token)) > Number.MAX_SAFE_INTEGER ? `"${token}"` : token,
    ),
  );
}
