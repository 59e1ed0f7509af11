import type { SourcePosition } from "@zonda/core/errors/failure";
import type { Outline } from "./outlines.ts";
import { fileOf } from "./source-text.ts";

export interface DagTarget {
  /** The file that exports it. */
  file: string;
  dagId: string;
}

export interface TaskTarget extends DagTarget {
  taskId: string;
}

/** What one line defines. A loop or a factory defines many things on one. */
interface Site {
  /** From 0, in the text that was loaded. */
  line: number;
  text: string;
  dags: DagTarget[];
  tasks: TaskTarget[];
}

export function sitesIn(path: string, outlines: Outline[]): Site[] {
  const sites = new Map<number, Site>();
  const seen = new Set<string>();
  for (const { file, manifests, texts } of outlines) {
    const text = texts.get(path);
    if (text === undefined) continue;
    const siteAt = (source?: SourcePosition): Site | undefined => {
      if (!source || fileOf(file, source) !== path) return undefined;
      const site = sites.get(source.line) ?? { line: source.line - 1, text, dags: [], tasks: [] };
      sites.set(source.line, site);
      return site;
    };
    for (const { dagId, source, tasks } of manifests) {
      // One file may export again what another defines.
      if (seen.has(dagId)) continue;
      seen.add(dagId);
      siteAt(source)?.dags.push({ file, dagId });
      for (const task of tasks)
        if (task.work.type !== "group") siteAt(task.source)?.tasks.push({ file, dagId, taskId: task.id });
    }
  }
  return [...sites.values()];
}
