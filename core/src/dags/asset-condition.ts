import type { AssetCondition, ScheduleSpec } from "./manifest.ts";

export function assetConditionOf(schedule: ScheduleSpec | undefined): AssetCondition | undefined {
  return schedule?.type === "assets" ? schedule : schedule?.assets;
}

/** Each once, however deep it stands. */
export function assetsIn(condition: AssetCondition | undefined): string[] {
  return condition ? [...new Set([...condition.uris, ...(condition.nested ?? []).flatMap(assetsIn)])] : [];
}

/** What is left of the condition once these have been updated. Nothing if it holds. */
export function unmetCondition(condition: AssetCondition, updated: ReadonlySet<string>): AssetCondition | undefined {
  const { when, nested: parts = [] } = condition;
  const uris = condition.uris.filter((uri) => !updated.has(uri));
  const nested = parts.flatMap((part) => unmetCondition(part, updated) ?? []);
  const unmet = uris.length + nested.length;
  const holds = when === "all" ? unmet === 0 : unmet < condition.uris.length + parts.length;
  return holds ? undefined : { uris, when, nested };
}

/** Such as "all of a, (any of b, c)". */
export function describeCondition(condition: AssetCondition): string {
  const { uris, when, nested = [] } = simplified(condition);
  const inner = nested
    .map(simplified)
    .map((part) => (sizeOf(part) > 1 ? `(${describeCondition(part)})` : describeCondition(part)));
  const parts = [...uris, ...inner];
  return parts.length > 1 ? `${when} of ${parts.join(", ")}` : parts.join();
}

function simplified(condition: AssetCondition): AssetCondition {
  const [only] = condition.nested ?? [];
  return only && sizeOf(condition) === 1 ? simplified(only) : condition;
}

function sizeOf({ uris, nested = [] }: AssetCondition): number {
  return uris.length + nested.length;
}
