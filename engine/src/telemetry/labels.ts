export const LABEL_VALUES = 200;
const OTHER = "(other)";

/** Users name DAGs, queues and pools, and may generate thousands. Past a limit, the rest share one value. */
export function boundedLabel(): (value: string) => string {
  const known = new Set<string>();
  return (value) => {
    if (known.size < LABEL_VALUES) known.add(value);
    return known.has(value) ? value : OTHER;
  };
}
