import type { AssetCondition } from "@zonda/core/dags";
import { invalid } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import type { AssetFacts, DagFacts, TaskFacts } from "./facts.ts";
import { reading, unsupported } from "./load-error.ts";

export function conditionOf(facts: AssetFacts, depth = 1): AssetCondition {
  if (depth > LIMITS.assetConditionDepth) {
    throw invalid(`Its assets are nested over the limit of ${LIMITS.assetConditionDepth} levels.`);
  }
  const when = facts.kind === "AssetAny" ? "any" : "all";
  const parts = isCondition(facts) ? flattened(facts) : [facts];
  const nested = parts.filter(isCondition).map((part) => conditionOf(part, depth + 1));
  const uris = new Set(parts.filter((part) => !isCondition(part)).map(awaitedUri));
  return { uris: [...uris].sort(), when, ...(nested.length > 0 && { nested }) };
}

/** What a task adds to an alias is known only when it runs. */
export function outletsOf({ outlets }: TaskFacts): string[] {
  return [...new Set(outlets.filter(({ kind }) => kind !== "AssetAlias" && kind !== "other").map(uriOf))];
}

/** Zonda keeps no asset's name, so a task can follow an `Asset.ref` only to an outlet of its own file. */
export function refuseUnknownInlets(dags: readonly DagFacts[]): void {
  const tasks = dags.flatMap((dag) => dag.tasks);
  const assets = tasks.flatMap(({ outlets }) => outlets).filter(({ kind }) => kind === "Asset");
  const [names, uris] = [new Set(assets.map(({ name }) => name)), new Set(assets.map(({ uri }) => uri))];
  const isUnknown = ({ kind, name, uri }: AssetFacts): boolean =>
    kind === "AssetNameRef" ? !names.has(name) : kind === "AssetUriRef" && !uris.has(uri);
  for (const task of tasks) {
    const ref = task.inlets.find(isUnknown);
    if (!ref) continue;
    reading("Task", task, () => {
      throw unsupported(
        `An Asset.ref in inlets to "${ref.uri ?? ref.name}", which no task of this file updates,`,
        "Give the Asset.",
      );
    });
  }
}

function isCondition({ kind }: AssetFacts): boolean {
  return kind === "AssetAll" || kind === "AssetAny";
}

function flattened({ kind, parts = [] }: AssetFacts): AssetFacts[] {
  return parts.flatMap((part) => (part.kind === kind ? flattened(part) : part));
}

function awaitedUri(facts: AssetFacts): string {
  if (facts.kind === "AssetAlias")
    throw unsupported(`A schedule on the AssetAlias "${facts.name}"`, "Name its assets.");
  if (facts.hasWatchers) {
    throw unsupported(`The AssetWatcher of "${facts.name}"`, "Update the asset through Zonda's API.");
  }
  return uriOf(facts);
}

function uriOf({ name, uri }: AssetFacts): string {
  if (uri === undefined)
    throw unsupported(`Asset.ref(name="${name}")`, "Zonda knows an asset by its URI, so give that.");
  if (uri.length <= LIMITS.assetUriLength) return uri;
  throw invalid(`An asset's URI is longer than the limit of ${LIMITS.assetUriLength} characters.`);
}
