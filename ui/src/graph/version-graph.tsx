import type { ReactNode } from "react";
import { useHost } from "../host.ts";
import { Pending } from "../kit/notes.tsx";
import { DagGraph } from "./dag-graph.tsx";
import { sourceOf } from "./shape.ts";
import { useVersionShape } from "./use-version-shape.ts";

/** Without a `version` it follows the latest. A click on a task shows its source. */
export function VersionGraph({ dagId, version }: { dagId: string; version?: number }): ReactNode {
  const { showSource } = useHost();
  const loaded = useVersionShape(dagId, version);
  const shape = loaded.data;
  if (!shape) return <Pending of={loaded} />;
  return (
    <DagGraph
      shape={shape}
      onSelect={(id) => {
        const source = sourceOf(shape, id);
        if (source) showSource(dagId, source, version);
      }}
    />
  );
}
