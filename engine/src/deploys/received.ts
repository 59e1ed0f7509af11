import { type Bundle, bundleHash, type Manifest } from "@zonda/core/dags";
import { Refusal, shortText } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { upcomingRuns } from "@zonda/core/timetable";
import { z } from "zod";
import { type SentFile, unpack } from "./packing.ts";
import { BROKEN_FILE_SHAPE, BUNDLE_SHAPE, FILES_SHAPE, LOADED_FILE_SHAPE } from "./shapes.ts";

export async function receivedBundle(packed: string): Promise<Bundle> {
  const bundle = await unpack("A bundle", packed);
  assertShape("A bundle", BUNDLE_SHAPE, bundle);
  if (bundleHash(bundle) === bundle.hash) return bundle;
  throw new Refusal("INVALID", `The bundle ${bundle.hash} is not what its hash says.`);
}

export async function receivedFiles(packed: string, now: Date): Promise<SentFile[]> {
  const files = await unpack("`packedFiles`", packed);
  assertShape("`packedFiles`", FILES_SHAPE, files);
  if (new Set(files.map(({ path }) => path)).size < files.length)
    throw new Refusal("INVALID", "Two files have one path.");
  return files.map((file) => {
    const what = `What was sent for ${file.path}`;
    if ("failure" in file) {
      assertShape(what, BROKEN_FILE_SHAPE, file);
      return file;
    }
    assertShape(what, LOADED_FILE_SHAPE, file);
    for (const manifest of file.manifests) {
      const fault = graphFault(manifest) ?? scheduleFault(manifest, now);
      if (fault) throw new Refusal("INVALID", `${what} is not valid. In the DAG "${manifest.dagId}", ${fault}`);
    }
    return file;
  });
}

/** The value itself is kept, and not Zod's copy: a version's id depends on the order of its keys. */
function assertShape<T>(what: string, shape: z.ZodType<T>, value: unknown): asserts value is T {
  const issue = shape.safeParse(value).error?.issues[0];
  if (!issue) return;
  const place = issue.path.length > 0 ? ` at ${z.core.toDotPath(issue.path)}` : "";
  throw new Refusal("INVALID", `${what} is not valid${shortText(`${place}: ${issue.message}`, 500)}.`);
}

function graphFault({ tasks }: Manifest): string | undefined {
  const all = new Set(tasks.map(({ id }) => id));
  const before = new Set<string>();
  let edges = 0;
  for (const { id, upstream, mappedBy, teardownOf, work } of tasks) {
    if (before.has(id)) return `two tasks have the id "${id}".`;
    const needed = [...upstream.map(({ from }) => from), mappedBy, teardownOf];
    const missing = needed.find((other) => other !== undefined && !before.has(other));
    if (missing) return `the task "${id}" needs "${missing}", which does not come before it.`;
    if (work.type === "group" && !all.has(work.result ?? id)) return `there is no task "${work.result}".`;
    before.add(id);
    edges += upstream.length;
  }
  return edges > LIMITS.edgesPerDag ? `the edges are over the limit of ${LIMITS.edgesPerDag}.` : undefined;
}

function scheduleFault(manifest: Manifest, now: Date): string | undefined {
  try {
    new Intl.DateTimeFormat("en", { timeZone: manifest.timezone }).format(now);
    upcomingRuns(manifest, now, 1);
    return undefined;
  } catch (error) {
    return `the schedule or time zone can't be read: ${error instanceof Error ? shortText(error.message, 200) : ""}`;
  }
}
