/** Splits rows among statements. A chunk ends with the row that brings it to `size`. */
export function* inChunks<Row>(
  rows: Iterable<Row>,
  size: number,
  sizeOf: (row: Row) => number = () => 1,
): Generator<Row[]> {
  let [chunk, filled]: [Row[], number] = [[], 0];
  for (const row of rows) {
    chunk.push(row);
    filled += sizeOf(row);
    if (filled < size) continue;
    yield chunk;
    [chunk, filled] = [[], 0];
  }
  if (chunk.length > 0) yield chunk;
}
