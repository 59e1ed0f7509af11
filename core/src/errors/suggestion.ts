import leven from "leven";

/** The known name that `word` stands for, if it is a slip of the finger or Airflow's spelling of one. */
export function nearestName(word: string, known: Iterable<string>): string | undefined {
  const given = plain(word);
  const tooFar = Math.min(3, Math.ceil(word.length / 2)) + 1;
  let best: { cost: number; name?: string } = { cost: Infinity };
  for (const name of known) {
    const candidate = plain(name);
    const distance = leven(given, candidate, { maxDistance: tooFar });
    // A slip is seldom in the first letter: "retry" is "retries", and not "onRetry".
    const cost = given[0] === candidate[0] ? distance : distance + 2;
    if (distance < tooFar && cost < best.cost) best = { cost, name };
  }
  return best.name;
}

/** ` Did you mean "retryDelay"?`, or nothing if no name is near. */
export function suggestion(word: string, known: Iterable<string>): string {
  const name = nearestName(word, known);
  return name === undefined ? "" : ` Did you mean "${name}"?`;
}

function plain(text: string): string {
  return text.toLowerCase().replace(/[-_]/g, "");
}
