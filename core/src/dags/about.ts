import { invalid } from "../errors/refusal.ts";
import { LIMITS } from "../limits.ts";
import type { About, Manifest } from "./manifest.ts";

type Described = Pick<Manifest, keyof About | "tasks" | "groups">;

const MOST_CHARS = [
  ["displayName", LIMITS.nameChars],
  ["owner", LIMITS.nameChars],
  ["docs", LIMITS.docsChars],
] as const;

function partsOf(dag: Described): (About & { id?: string })[] {
  return [dag, ...dag.tasks, ...dag.groups];
}

/** Throws a Refusal that names the text which is past its limit. */
export function refuseLongTexts(dag: Described): void {
  let docsChars = 0;
  for (const part of partsOf(dag)) {
    for (const [name, most] of MOST_CHARS) {
      const length = part[name]?.length ?? 0;
      const whose = part === dag ? "" : ` of "${part.id}"`;
      if (length > most)
        throw invalid(`the option ${name}${whose} has ${length} characters, more than the limit of ${most}.`);
    }
    docsChars += part.docs?.length ?? 0;
  }
  if (docsChars > LIMITS.docsCharsPerDag) {
    throw invalid(`its docs have ${docsChars} characters in all, more than the limit of ${LIMITS.docsCharsPerDag}.`);
  }
}

/** The DAG's own owners, and then those of its tasks, each once. */
export function ownersOf(dag: Described): string[] {
  const names = partsOf(dag).flatMap(({ owner }) => owner?.split(",") ?? []);
  return [...new Set(names.map((name) => name.trim()))].filter(Boolean);
}

/** What a search finds a DAG by, beside its id and its description. */
export function searchTextOf(dag: Described): string {
  return [...new Set(partsOf(dag).flatMap(({ displayName, owner, docs }) => [displayName, owner, docs]))]
    .filter(Boolean)
    .join("\n");
}

/**
 * Takes off the indentation that docs have from the code around them, which Markdown would read as a block of code.
 * The first line stands right after the opening quote, so it has no say in the margin, as in Python's `inspect.cleandoc`.
 */
export function dedentDocs(docs: string): string {
  const [first = "", ...rest] = docs.split(/\r?\n/);
  const margin = rest.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return [first, ...rest.map((line) => line.slice(margin))].join("\n").trim();
}
