/** Splits rows among statements. A portion ends with the row that brings it to `size`. */
export function* inChunks<Row>(rows: Iterable<Row>, size: number, sizeOf: (row: Row) => number): Generator<Row[]> {
  let [portion, filled]: [Row[], number] = [[], 0];
  for (const row of rows) {
    portion.push(row);
    filled += sizeOf(row);
    if (filled < size) continue;
    yield portion;
    [portion, filled] = [[], 0];
  }
  if (portion.length > 0) yield portion;
}
